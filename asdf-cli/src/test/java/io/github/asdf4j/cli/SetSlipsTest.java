package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SetSlipsTest {
  private static final String TREE =
      """
      header:
        Redshift: 0.5
        N: 12
        ra: '01:02:03'
        done: false
        day: 2020-01-02
        pos: [1.0, 2.0]
        x_ref: 1
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /header/Redshift = 0.9          | Redshift: 0.9
          header.Redshift=0.9             | Redshift: 0.9
          header.pos[1]=3                 | pos: [1.0, 3.0]
          /header/Redshift=1e-5           | Redshift: 1.0e-5
          /header/Redshift=2              | Redshift: 2.0
          /header/Redshift=nan            | Redshift: .nan
          /header/Redshift=null           | Redshift: null
          /header/N=1e6                   | N: 1000000
          /header/N=08                    | N: 8
          /header/ra=12:30:45             | ra: '12:30:45'
          /header/ra=1.10                 | ra: '1.10'
          /header/ra=no                   | ra: 'no'
          /header/ra=run #3: bad          | ra: 'run #3: bad'
          /header/ra="a b"                | ra: "a b"
          /header/done=TRUE               | done: true
          /header/pos=[1e-5, 2, 3]        | pos: [1.0e-5, 2.0, 3.0]
          /header/pos/-=3                 | pos: [1.0, 2.0, 3.0]
          /header/N=!!str 12              | N: !!str 12
          /header/y_ref=1e-5              | y_ref: 1.0e-5
          /header/dec=12:30:45            | dec: '12:30:45'
          /header/t=2016-12-31T23:59:60   | t: '2016-12-31T23:59:60'
          /header/t=[2020-02-30, 0x_, =]  | t: ['2020-02-30', '0x_', '=']
          /header/N=18446744073709551615  | N: !core/integer-1.1.0
          """)
  void doesWhatWasMeant(String assignment, String line) throws IOException {
    Path file = Samples.file(folder, TREE);
    Run.output("set", file, assignment);
    assertTrue(Files.readAllLines(file).contains("  " + line), Files.readString(file));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          /header/redshift=0.9    | did you mean Redshift?
          /header/Redshfit=0.9    | did you mean Redshift?
          /header/xref=2          | did you mean x_ref?
          /Header/Redshift=0.9    | did you mean header?
          header.New=1            | did you mean /header/New?
          /header/Redshift=0,8    | this is a float
          /header/Redshift=       | this is a float
          /header/Redshift="0.9"  | this is a float
          /header/Redshift=1e999  | this is a float
          /header/N=0.5           | this is an integer
          /header/N=017           | this is an integer
          /header/done=ture       | this is a boolean
          /header/day=2020-02-30  | this is a timestamp
          /header/pos=1, 2        | this is a list
          /header/pos=[1, x]      | this is a float
          /header/ra=[a]          | this is text
          /header=3               | this is a mapping
          """)
  void refusesASlipUnlessItIsExact(String assignment, String cause) throws IOException {
    Path file = Samples.file(folder, TREE);
    String before = Files.readString(file);
    Run.of("set", file, assignment).failed(1, cause);
    assertEquals(before, Files.readString(file));
    Run.output("set", file, "--exact", assignment);
  }

  @Test
  void refusesWhatPythonCannotRead() throws IOException {
    Path file = Samples.file(folder, TREE);
    for (String keys : List.of("{1.5: a}", "[{null: a}]", "{2020-01-02: a}")) {
      Run.of("set", file, "--exact", "/m=" + keys).failed(1, "a key must be");
    }
    Run.of("set", file, "/t=\"\\ud800\"").failed(1, "U+D800");
  }
}
