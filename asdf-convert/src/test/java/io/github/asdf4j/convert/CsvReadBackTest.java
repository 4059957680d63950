package io.github.asdf4j.convert;

import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import io.github.asdf4j.Datatype.Kind;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** DuckDB reads the CSV files that we write. */
class CsvReadBackTest {
  @ParameterizedTest
  @MethodSource(Sample.KINDS)
  void everyKindKeepsItsValues(Kind kind, boolean masked, @TempDir Path folder)
      throws SQLException {
    Sample sample = Sample.of(kind, masked, 200, 2);
    String cells = parsed("\"v[0]\"", kind) + ", " + parsed("\"v[1]\"", kind);
    List<Object> read =
        DuckDb.query(
            "select " + cells + " from read_csv(?, header = true, delim = ',', all_varchar = true)",
            sample.export(folder.resolve("out.csv")));
    assertIterableEquals(sample.values(), read);
  }

  private static String parsed(String cell, Kind kind) {
    return switch (kind) {
      case BOOL8 -> cell + "::boolean";
      case ASCII, UCS4 -> cell;
      case FLOAT16, FLOAT32 -> cell + "::float";
      case FLOAT64 -> cell + "::double";
      case COMPLEX64 -> complex(cell, "float");
      case COMPLEX128 -> complex(cell, "double");
      default -> cell + "::hugeint";
    };
  }

  private static String complex(String cell, String part) {
    return "regexp_extract("
        + cell
        + ", '^\\((.*\\d)([+-].*)j\\)$', ['re', 'im'])::struct(re "
        + part
        + ", im "
        + part
        + ")";
  }
}
