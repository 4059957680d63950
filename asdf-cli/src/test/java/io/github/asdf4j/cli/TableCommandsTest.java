package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableCommandsTest {
  @TempDir Path folder;
  private Path file;

  @BeforeEach
  void writeTable() throws IOException {
    file =
        Samples.file(
            folder,
            """
            t: !<tag:astropy.org:astropy/table/table-1.3.0>
              colnames: [v, "na\\eme", when, xy]
              columns:
              - !unit/quantity-1.3.0 {unit: km/s, value: !array [1.5, null, -20.0]}
              - !table/column-1.2.0 {data: !array [a, missing, ""]}
              - !time/time-1.4.0 {format: mjd, scale: tdb, value: !array [0.5, 40587.0, 60000.25]}
              - !table/column-1.2.0 {data: !array [[1, 2], [3, 4], [5, 6]]}
            mixed: {label: x, a: !array [1, 2], b: !array [3, 4]}
            """);
  }

  @Test
  void getPrintsAlignedRowsUnderNamesAndUnits() {
    assertEquals(
        """
              v  na\\u001bme  when                        xy
           km/s              tdb
        -------  ----------  --------------------------  ------
            1.5  "a"         1858-11-17T12:00:00.000000  [1, 2]
        missing  "missing"   1970-01-01T00:00:00.000000  [3, 4]
          -20.0  ""          2023-02-25T06:00:00.000000  [5, 6]
        """,
        Run.output("get", file, "/t"));
  }

  @Test
  void rowsAndColumnsAreChosen() {
    assertEquals(
        "{\"xy\": [[3, 4], [5, 6]], \"v\": [null, -20.0]}\n",
        Run.output("get", file, "/t", "--columns", "xy,v", "--slice", "1:", "--json"));
    assertEquals("b\n-\n4\n3\n", Run.output("get", file, "/mixed", "--columns=b", "--slice=::-1"));
    assertEquals("a  b\n-  -\n", Run.output("get", file, "/mixed", "--slice", ":0"));
    Run.of("get", file, "/t", "--columns", "whne").failed(1, "when");
    Run.of("get", file, "/t", "--slice", "1:,0").failed(2, "range of rows");
    Run.of("get", file, "/mixed/label", "--columns", "a").failed(1, "not a table");
  }

  @Test
  void mappingWithMoreThanColumnsStaysYaml() {
    assertTrue(Run.output("get", file, "/mixed").contains("label: x"));
  }

  @Test
  void inspectGivesTheRows() {
    assertTrue(Run.output("inspect", file).contains("table of 3 rows"));
    assertTrue(Run.output("inspect", file, "/t", "--json", "--depth=0").contains("\"rows\": 3"));
  }
}
