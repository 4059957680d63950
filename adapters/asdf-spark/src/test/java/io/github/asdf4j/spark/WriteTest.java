package io.github.asdf4j.spark;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.Metadata;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class WriteTest {
  private final SparkSession spark = LocalSpark.session();
  private Path folder = Path.of("");
  private String out = "";

  @BeforeEach
  void chooseFolder(@TempDir Path temporary) {
    folder = temporary;
    out = folder.resolve("the output").toString();
  }

  @Test
  void everyTypeComesBackFromFilesWithAndWithoutNulls() {
    String[] values = {
      "id % 2 = 0",
      "tinyint(-id)",
      "smallint(id)",
      "int(id)",
      "id",
      "float(id / 3)",
      "double('NaN')",
      "cast(18446744073709551615 - id AS decimal(20,0))",
      "concat(' ', repeat('😀', int(id)), char(0), 'a ')",
      "''",
      "timestamp_micros(id * 999999999999999 - 5000000000000001)",
      "timestamp_ntz'2020-01-01 01:02:03.000004'",
      "date_from_unix_date(int(id * 100000 - 200000))",
      "named_struct('real', float(id), 'imag', 2f)",
      "array(array(id, null), array(1, 2), array(3, 4))",
      "array(string(id), null)",
      "array(date'2020-02-29')",
      "array(timestamp_micros(id))"
    };
    String[] columns = new String[values.length];
    for (int i = 0; i < values.length; i++) {
      columns[i] = "if(id IN (3, 5, 6, 7, 8), null, %s) AS `%s`".formatted(values[i], i);
    }
    assertComesBack(spark.range(0, 9, 1, 3).selectExpr(columns));
  }

  @Test
  void aLateNullAndALateLongTextComeBack() {
    Dataset<Row> late = rows(50_000, "if(id = 49999, null, id) AS n", "string(id * id) AS text");
    writer(late).option("codec", "blosc").save(out);
    assertEquals(late.collectAsList(), read().collectAsList());
    assertComesBack(rows(3, "repeat('é', int(id) * 50000) AS text"));
  }

  @Test
  void aCatalogueKeepsItsDatatypesUnitsAndDescriptions() {
    Dataset<Row> halos =
        spark
            .read()
            .format("asdf")
            .load("../../testdata/halos.asdf")
            .select("id", "N", "x_com")
            .withMetadata(
                "N",
                Metadata.fromJson(
                    "{\"datatype\": \"uint32\", \"unit\": \"ct\", \"comment\": \"a: b\"}"));
    assertComesBack(halos);
    assertEquals(halos.schema(), read().schema());
    assertComesBack(halos.where("N < 0"));
    assertEquals(halos.schema(), read().schema());
  }

  @Test
  void anEmptyFrameKeepsItsTypes() {
    assertComesBack(
        rows(0, "id", "'a' AS s", "now() AS t", "current_date() AS d", "array(id) AS a"));
    assertComesBack(rows(2, "id", "slice(array(id), 1, 0) AS a"));
  }

  @Test
  void partitionsComeBackWithTheirTypes() {
    Dataset<Row> frame =
        rows(4, "id", "float(id % 2 / 10) AS z", "if(id = 0, null, '007') AS box", "id AS n");
    writer(frame).partitionBy("z", "box", "n").save(out);
    assertTrue(Files.isDirectory(Path.of(out, "z=0.1", "box=007")));
    assertSame(frame, read());
  }

  @Test
  void theFourModes() {
    writer(rows(1, "id")).save(out);
    assertRefused("already exists", () -> writer(rows(2, "id")).save(out));
    writer(rows(2, "id")).mode("ignore").save(out);
    assertEquals(1, read().count());
    writer(rows(2, "id")).mode("append").save(out);
    assertEquals(3, read().count());
    writer(read().where("id = 0")).mode("overwrite").save(out);
    assertEquals(2, read().count());
  }

  @Test
  void anAppendMustHaveTheColumnsOfTheFiles() throws IOException {
    Files.createDirectory(Path.of(out));
    Dataset<Row> first = rows(2, "id", "id % 2 AS p", "timestamp_micros(id) t", "array(id) a");
    writer(first).partitionBy("p").mode("append").save(out);
    writer(first.select("a", "t", "p", "id")).partitionBy("p").mode("append").save(out);
    Map.of(
            "'id' is bigint in the files and int in the DataFrame",
            first.selectExpr("int(id) id", "p", "t", "a"),
            "'id' is bigint in the files and bigint in m in the DataFrame",
            first.withMetadata("id", Metadata.fromJson("{\"unit\": \"m\"}")),
            "'t' is timestamp in the files and absent in the DataFrame",
            first.drop("t"),
            "'x' is absent in the files and int in the DataFrame",
            first.selectExpr("*", "1 x"))
        .forEach(
            (reason, frame) ->
                assertRefused(
                    reason, () -> writer(frame).partitionBy("p").mode("append").save(out)));
    assertEquals(4, read().collectAsList().size());
  }

  @Test
  void aDynamicOverwriteKeepsOtherPartitions() {
    writer(rows(4, "id", "id % 2 AS p")).partitionBy("p").save(out);
    writer(rows(1, "id", "id AS p"))
        .partitionBy("p")
        .mode("overwrite")
        .option("partitionOverwriteMode", "dynamic")
        .save(out);
    assertEquals(3, spark.read().format("asdf").load(out + "/*").count());
  }

  @Test
  void aFailedJobChangesNothing() throws IOException {
    writer(rows(3, "id")).save(out);
    List<Path> before = files();
    Dataset<Row> failing =
        spark.range(0, 8, 1, 4).selectExpr("if(id = 7, raise_error('broken'), id) AS id");
    for (String mode : List.of("overwrite", "append")) {
      assertRefused("broken", () -> writer(failing).mode(mode).save(out));
      assertEquals(before, files());
    }
  }

  @Test
  void typesAndOptionsAreRefusedBeforeTheJob() {
    for (String value : List.of("map(1, 2)", "1.5", "X'00'", "struct(id)", "array(1.5)")) {
      assertRefused("the column 'odd' is", () -> writer(rows(1, value + " AS odd")).save(out));
    }
    assertRefused("codec", () -> writer(rows(1, "id")).option("compression", "lz4").save(out));
    assertRefused("snappy", () -> writer(rows(1, "id")).option("codec", "snappy").save(out));
    assertFalse(Files.exists(Path.of(out)));
  }

  @Test
  void valuesThatWouldChangeAreRefused() {
    for (String value :
        List.of(
            "cast(-1 AS decimal(20,0))",
            "sequence(0, id)",
            "char(0)",
            "string(X'ff')",
            "date_from_unix_date(3000000)",
            "named_struct('real', 1d, 'imag', double(null))",
            "array(array(1), null)",
            "if(id = 0, null, array(int(null)))")) {
      assertRefused(
          "the column 'odd' has",
          () -> writer(rows(2, value + " AS odd")).mode("append").save(out));
    }
    Dataset<Row> negative =
        rows(1, "id - 1 AS n").withMetadata("n", Metadata.fromJson("{\"datatype\": \"uint32\"}"));
    assertRefused("uint32", () -> writer(negative).mode("append").save(out));
    assertRefused(
        "the column 'p' has",
        () -> writer(rows(1, "id", "'' AS p")).partitionBy("p").mode("append").save(out));
  }

  @Test
  void aLocalTimeThatHappensTwiceNamesNoFolder() {
    SparkSession eastern = spark.newSession();
    eastern.conf().set("spark.sql.session.timeZone", "America/New_York");
    Dataset<Row> late = eastern.range(1).selectExpr("id", "timestamp'2020-11-01 06:30:00Z' AS p");
    assertRefused("the column 'p' has", () -> writer(late).partitionBy("p").save(out));
  }

  private Dataset<Row> rows(long count, String... columns) {
    return spark.range(0, count, 1, 1).selectExpr(columns);
  }

  private static DataFrameWriter<Row> writer(Dataset<Row> frame) {
    return frame.write().format("asdf");
  }

  private Dataset<Row> read() {
    return spark.read().format("asdf").load(out);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.sorted().toList();
    }
  }

  private void assertComesBack(Dataset<Row> frame) {
    writer(frame).mode("overwrite").save(out);
    assertSame(frame, read());
  }

  private static void assertSame(Dataset<Row> expected, Dataset<Row> found) {
    assertEquals(expected.schema().catalogString(), found.schema().catalogString());
    assertEquals(texts(expected), texts(found));
  }

  private static List<String> texts(Dataset<Row> frame) {
    return frame.collectAsList().stream().map(Row::toString).sorted().toList();
  }

  private static void assertRefused(String reason, Executable action) {
    StringBuilder messages = new StringBuilder();
    for (Throwable e = assertThrows(Exception.class, action); e != null; e = e.getCause()) {
      messages.append(e.getMessage());
    }
    assertTrue(messages.toString().contains(reason), messages::toString);
  }
}
