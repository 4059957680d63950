package io.github.asdf4j.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.Data;
import org.apache.arrow.vector.Float2Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;
import org.duckdb.DuckDBResultSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArrowTableWriterTest extends Fixture {
  private Path save(String sql, String name) throws IOException, SQLException {
    Path file = scratch.resolve(name);
    try (Statement statement = duck.createStatement();
        DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery(sql);
        ArrowReader reader = (ArrowReader) result.arrowExportStream(allocator, 2048);
        ArrowTableWriter out = ArrowTableWriter.of(Export.defaults().open(file))) {
      out.write(reader);
      out.finish();
    }
    return file;
  }

  /** Each is null only after the first batch. DuckDB compares its own rows with the file's. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "(i % 100 - 50)::tinyint",
        "i::usmallint",
        "(18446744073709551615 - i)::ubigint",
        "(i / 7)::float",
        "i / 7",
        "i % 3 = 0",
        "repeat('å', i // 1000)",
        "(['red', 'green'][i % 2 + 1])::enum('green', 'red')",
        "make_timestamp(i * 1001)::timestamp_ns",
        "make_timestamp(i * 1000003 - 5)",
        "make_timestamp(i * 1000)::timestamp_ms",
        "make_timestamp(i * 1000000)::timestamp_s",
        "date '1969-01-01' + i::int"
      })
  void duckDbsValuesAreKept(String expression) throws Exception {
    String sql = "select i, if(i % 2500 = 2499, null, " + expression + ") v from range(5000) t(i)";
    Path file = save(sql, "out.parquet");
    assertEquals(
        List.of("5000"),
        query(
            "select count(*) from (%s) a join '%s' b on a.i = b.i and a.v is not distinct from b.v"
                .formatted(sql, file)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"[i, i + 1]", "[i, i + 1]::bigint[2]"})
  void nullListsAreMasked(String list) throws Exception {
    Path file =
        save(
            "select if(i not in (1, 4999), null, " + list + ") v from range(5000) t(i)",
            "l.parquet");
    assertEquals(
        List.of("[1, 2] 1", "[4999, 5000] 1", "[NULL, NULL] 4998"),
        query("select v::varchar || ' ' || count(*) from '" + file + "' group by v order by 1"));
  }

  @Test
  void timesWithoutAZoneAreNamed() throws Exception {
    String sql = "select timestamp '2020-01-01' a, to_timestamp(0) b, date '2020-01-01' c";
    try (Statement statement = duck.createStatement();
        DuckDBResultSet result = (DuckDBResultSet) statement.executeQuery(sql);
        ArrowReader reader = (ArrowReader) result.arrowExportStream(allocator, 2048);
        ArrowTableWriter out =
            ArrowTableWriter.of(Export.defaults().open(scratch.resolve("t.parquet")))) {
      out.write(reader);
      assertEquals(
          List.of(
              "the times of a have no zone, and are taken for UTC",
              "the times of c have no zone, and are taken for UTC"),
          out.finish());
    }
  }

  @Test
  void aSliceFromTheCInterfaceKeepsItsRows() {
    Path file = scratch.resolve("slice.asdf");
    try (IntVector whole = new IntVector("v", allocator);
        IntVector slice = new IntVector("v", allocator);
        ArrowArray array = ArrowArray.allocateNew(allocator);
        ArrowTableWriter out = ArrowTableWriter.of(Export.defaults().open(file))) {
      for (int i = 0; i < 5; i++) {
        whole.setSafe(i, 10 * i);
      }
      whole.setValueCount(5);
      Data.exportVector(allocator, whole, null, array);
      // Java exports no offset, so this does what a slice in pyarrow does.
      ArrowArray.Snapshot fields = array.snapshot();
      fields.offset = 3;
      fields.length = 2;
      array.save(fields);
      Data.importIntoVector(allocator, array, slice, null);
      out.write(VectorSchemaRoot.of(slice));
      out.finish();
    }
    assertArrayEquals(new int[] {30, 40}, read(file).column("v").values().filled(-1).readInts());
  }

  @Test
  void nestedListsBecomeAxes() throws Exception {
    Table table = read(save("select [[1, 2], [3, null]] y", "s.asdf"));
    assertArrayEquals(new long[] {1, 2, 2}, table.column("y").values().shape());
    assertArrayEquals(new int[] {1, 2, 3, -1}, table.column("y").values().filled(-1).readInts());
  }

  @ParameterizedTest
  @ValueSource(strings = {"asdf", "fits", "csv", "ecsv", "npz"})
  void nullableFieldsWithoutNullsSuitEveryFormat(String format) throws Exception {
    String sql = "select i, i / 2 x, i > 0 b, 'a' s, date '2020-01-01' d from range(3) t(i)";
    assertTrue(Files.size(save(sql, "out." + format)) > 0);
  }

  @Test
  void resultWithoutRowsKeepsItsColumns() throws Exception {
    Table table = read(save("select 1 a, [1] b, 'x'::enum('x') c where false", "empty.asdf"));
    assertEquals("0 rows of [a, b, c]", table.toString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "map {1: 2}                        | no datatype for Map",
        "1.5                               | no datatype for Decimal",
        "'a'::blob                         | no datatype for Binary",
        "interval 1 day                    | no datatype for Interval",
        "range(1 + i // 2048)              | lists of 1 and of 2 elements",
        "null::int[]                       | none with elements",
        "if(i = 0, null, []::int[])        | none with elements",
        "if(i < 2048, null, []::int[])     | none with elements",
        "concat('a', chr(0))                 | ends in NUL",
        "{x: 1}                            | it is a struct",
        "'2020-01-01 00:00:00.000000001'::timestamp_ns | microseconds cannot hold",
        "{real: 1::double, imag: null::double} | lacks one of its parts"
      })
  void whatNoColumnHoldsIsRefusedByName(String expression, String reason) {
    String sql = "select i, " + expression + " odd from range(3000) t(i)";
    String message = assertThrows(MismatchException.class, () -> save(sql, "no.asdf")).getMessage();
    assertTrue(message.contains("'odd'") && message.contains(reason), message);
    assertFalse(Files.exists(scratch.resolve("no.asdf")));
  }

  @Test
  void slicesOfABatchGiveTheirOwnRows() {
    ArrowType integer = new ArrowType.Int(32, true);
    Schema schema =
        new Schema(
            List.of(
                Field.nullable("n", integer),
                Field.notNullable("s", ArrowType.LargeUtf8.INSTANCE),
                Field.notNullable("h", new ArrowType.FloatingPoint(FloatingPointPrecision.HALF)),
                new Field(
                    "l",
                    Field.notNullable("", ArrowType.List.INSTANCE).getFieldType(),
                    List.of(Field.notNullable("item", integer)))),
            Map.of("origin", "a test"));
    Path file = scratch.resolve("slices.asdf");
    try (VectorSchemaRoot root = VectorSchemaRoot.create(schema, allocator);
        ArrowTableWriter out = ArrowTableWriter.of(Export.defaults().open(file))) {
      root.allocateNew();
      ListVector lists = (ListVector) root.getVector("l");
      for (int i = 0; i < 20; i++) {
        ((IntVector) root.getVector("n")).setSafe(i, i == 12 ? 0 : 1, i);
        ((LargeVarCharVector) root.getVector("s")).setSafe(i, ("s" + i).getBytes(UTF_8));
        ((Float2Vector) root.getVector("h")).setSafeWithPossibleTruncate(i, i / 2f);
        ((IntVector) lists.getDataVector()).setSafe(lists.startNewValue(i), -i);
        lists.endValue(i, 1);
      }
      root.setRowCount(20);
      for (int from : new int[] {3, 11}) {
        try (VectorSchemaRoot slice = root.slice(from, 2)) {
          out.write(slice);
        }
      }
      root.setRowCount(0);
      out.write(root);
      out.finish();
    }
    Table table = read(file);
    assertArrayEquals(new int[] {3, 4, 11, -1}, table.column("n").values().filled(-1).readInts());
    assertArrayEquals(
        new String[] {"s3", "s4", "s11", "s12"}, table.column("s").values().readStrings());
    assertArrayEquals(new float[] {1.5f, 2, 5.5f, 6}, table.column("h").values().readFloats());
    assertArrayEquals(new int[] {-3, -4, -11, -12}, table.column("l").values().readInts());
  }
}
