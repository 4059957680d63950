package io.github.asdf4j.convert;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Blocks that an export only copies are checked as well. */
class DamagedExportTest {
  private static final int BLOCK_HEADER_BYTES = 54;

  /** The blocks are those of a column, its mask, and an array in the metadata. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void aWrongMd5IsRefused(int block, @TempDir Path folder) throws IOException {
    Path source = folder.resolve("in.asdf");
    Path target = folder.resolve("out.asdf");
    NdArray values = NdArray.of(new long[500]).withMask(NdArray.of(new boolean[500]));
    Node metadata = Node.of(Map.of("edges", NdArray.of(new double[500])));
    Export.defaults().write(Table.of(List.of(Column.of("a", values)), metadata), source);
    byte[] bytes = Files.readAllBytes(source);
    int at = -1;
    for (int i = 0; i <= block; i++) {
      at = new String(bytes, ISO_8859_1).indexOf("\u00d3BLK", at + 1);
    }
    bytes[at + BLOCK_HEADER_BYTES + 100] ^= 1;
    Files.write(source, bytes);

    try (AsdfFile file = Asdf.open(source)) {
      Table table = Table.of(file.tree().at("/data"));
      String message =
          assertThrows(DamagedFileException.class, () -> Export.defaults().write(table, target))
              .getMessage();
      assertTrue(message.contains("in.asdf"), message);
      assertThrows(DamagedFileException.class, () -> Export.defaults().write(table.scan(), target));
      assertFalse(Files.exists(target));
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      assertThrows(DamagedFileException.class, () -> Export.defaults().write(table, out, "asdf"));
      assertEquals(0, out.size());
    }
    try (AsdfFile file = Asdf.open(source, ReadOptions.defaults().withVerify(false))) {
      Export.defaults().write(Table.of(file.tree().at("/data")), target);
      assertTrue(Files.exists(target));
    }
  }
}
