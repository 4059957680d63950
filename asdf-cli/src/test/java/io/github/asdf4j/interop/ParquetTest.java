package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetTest {
  private static final Node HEADER = Node.fromYaml("{box: 2000.0, z: [1, \u00e9]}");

  @TempDir Path folder;

  @Test
  void pyarrowAndDuckDbReadValuesNullsTypesAndStatistics() throws Exception {
    Python.run("parquet_tables.py", "write", folder);
    for (String name : List.of("types", "one", "empty", "many")) {
      try (AsdfFile file = Asdf.open(folder.resolve(name + ".asdf"))) {
        Table table = tableOf(file.tree());
        Path target = folder.resolve(name + ".parquet");
        Path serial = folder.resolve("serial.parquet");
        Export.defaults().withThreads(5).write(table, target);
        Export.defaults().withThreads(1).write(table, serial);
        assertEquals(-1, Files.mismatch(target, serial), name);
        if (name.equals("types")) {
          Export.defaults().withCodec("none").write(table, folder.resolve("uncompressed.parquet"));
        }
      }
    }
    Python.run("parquet_tables.py", "check", folder);
  }

  private static Table tableOf(Node tree) {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < tree.at("/names").asList().size(); i++) {
      String name = tree.at("/names/" + i).asString();
      Column column =
          Column.of(name, tree.at("/columns/" + i).asArray())
              .withUnit("km / s")
              .withDescription("the \"" + name + "\"");
      String bare = name.replace("masked ", "");
      columns.add(List.of("utc", "tai").contains(bare) ? column.withTimeScale(bare) : column);
    }
    return Table.of(columns, HEADER);
  }

  @Test
  void aFailureLeavesTheOldFileAlone() throws IOException {
    Path target = Files.writeString(folder.resolve("old.parquet"), "old");
    ByteBuffer surrogate = ByteBuffer.wrap(new byte[] {0, (byte) 0xd8, 0, 0});
    NdArray text = NdArray.of(Datatype.string(Datatype.Kind.UCS4, 1), surrogate, 1);
    Table table = Table.of(List.of(Column.of("name", text)), HEADER);
    String message =
        assertThrows(MismatchException.class, () -> Export.defaults().write(table, target))
            .getMessage();
    assertTrue(message.contains("the column name holds U+D800"), message);
    assertEquals("old", Files.readString(target));
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(target), files.toList());
    }
  }

  @Test
  void refusesOtherCodecsAndATableWithoutColumns() {
    Path target = folder.resolve("out.parquet");
    Table table = Table.of(List.of(Column.of("n", NdArray.of(new int[] {1}))), HEADER);
    for (String codec : List.of("lz4", "zstd:level=23", "zstd:speed=1", "none:level=1")) {
      Export export = Export.defaults().withCodec(codec);
      assertThrows(IllegalArgumentException.class, () -> export.write(table, target), codec);
    }
    Table nothing = Table.of(List.of(), HEADER);
    assertThrows(MismatchException.class, () -> Export.defaults().write(nothing, target));
  }
}
