package io.github.asdf4j.convert;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An import that takes a clock for UTC says so. */
class ZonelessTimesTest {
  private static final List<String> NAMED =
      List.of("the times of t have no zone, and are taken for UTC");

  private static List<String> leftOut(Path file) {
    try (Import input = Import.open(file)) {
      return input.leftOut();
    }
  }

  @ParameterizedTest
  @CsvSource({"timestamp", "timestamp_ns", "date"})
  void duckDbsParquet(String type, @TempDir Path folder) throws SQLException {
    Path file = folder.resolve("a.parquet");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(
          "copy (select %s '2020-01-01' t, to_timestamp(0) z) to '%s'".formatted(type, file));
    }
    assertEquals(NAMED, leftOut(file));
  }

  @Test
  void csv(@TempDir Path folder) throws IOException {
    String text = "t,z\n2020-01-01 01:00,2020-01-01T01:00Z\n";
    assertEquals(NAMED, leftOut(Files.writeString(folder.resolve("a.csv"), text)));
  }

  @Test
  void ecsvWithNumpysType(@TempDir Path folder) throws IOException {
    String text =
        "# %ECSV 1.0\n# ---\n# datatype:\n# - {name: t, datatype: datetime64}\nt\n2020-01-01\n";
    assertEquals(NAMED, leftOut(Files.writeString(folder.resolve("a.ecsv"), text)));
  }

  @ParameterizedTest
  @CsvSource({"a.parquet,false", "a.ecsv,false", "a.npz,true", "a.npy,true"})
  void onlyFormatsWithoutAScaleAreNamed(String name, boolean named, @TempDir Path folder) {
    Column times = Column.of("t", NdArray.of(new long[] {1})).withTimeScale("tai");
    Export.defaults().withAcceptLoss(true).write(Sample.table(times), folder.resolve(name));
    assertEquals(named ? NAMED : List.of(), leftOut(folder.resolve(name)));
  }
}
