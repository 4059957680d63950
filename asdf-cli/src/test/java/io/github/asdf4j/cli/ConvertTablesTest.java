package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertTablesTest {
  @TempDir Path folder;

  private Path written(String name, Map<String, ?> tree) {
    Path path = folder.resolve(name);
    Asdf.write(Node.of(tree), path);
    return path;
  }

  private static Map<String, NdArray> table(int first) {
    return Map.of("a", NdArray.of(new int[] {first, 2, 3}), "b", NdArray.of(new long[] {4, 5, 6}));
  }

  private List<String> csv(Path input, Object... options) throws IOException {
    Path output = folder.resolve("out.csv");
    List<Object> line = new ArrayList<>(List.of("convert", input, output, "--force"));
    line.addAll(List.of(options));
    Run.output(line.toArray());
    return Files.readString(output).replace("\"", "").lines().toList();
  }

  @Test
  void oneTableNeedsNoSelection() throws IOException {
    Path file = written("one.asdf", Map.of("data", table(1)));
    assertEquals(List.of("a,b", "1,4", "2,5", "3,6"), csv(file));
    assertEquals(List.of("b,a", "5,2", "6,3"), csv(file, "--columns", "b,a", "--slice", "1:"));
    assertEquals(List.of("b", "4", "5", "6"), csv(file, "--select", "/data/b"));
    Run.of("convert", file, folder.resolve("x.csv"), "--columns", "aa").failed(1, "did you mean a");
    Run.of("convert", file, folder.resolve("x.csv"), "--slice", "1").failed(2, "range of rows");
  }

  @Test
  void severalTablesAreListed() throws IOException {
    Path file = written("two.asdf", Map.of("x", table(1), "y", table(9)));
    Run.of("convert", file, folder.resolve("x.csv")).failed(1, "/x, /y; choose one with --select");
    assertEquals("9,4", csv(file, "--select", "/y").get(1));
  }

  @Test
  void columnsMakeAnAsdfTable() throws IOException {
    Path output = folder.resolve("cut.asdf");
    Run.converted(
        written("one.asdf", Map.of("data", table(1))), output, "--columns", "b", "--codec", "zlib");
    assertEquals(List.of("b", "4", "5", "6"), csv(output, "--select", "/data"));
    assertEquals("zlib", labelOfFirstBlock(output));
  }

  private static String labelOfFirstBlock(Path path) {
    try (AsdfFile file = Asdf.open(path)) {
      return file.blocks().get(0).label();
    }
  }

  @Test
  void aRerunDoesOnlyWhatIsMissingOrStale() throws IOException {
    Path first = written("first.asdf", Map.of("data", table(1)));
    Path bad = Files.writeString(folder.resolve("second.asdf"), "no");
    Path third = written("third.asdf", Map.of("data", table(3)));
    Path out = folder.resolve("out");
    Object[] line = {
      "convert", first, bad, third, out, "--to", "csv", "--skip-existing", "--force"
    };
    Run.of(line).failed(1, "second.asdf");
    assertEquals(List.of("first.csv", "third.csv"), Samples.names(out));

    written("second.asdf", Map.of("data", table(2)));
    FileTime made = Files.getLastModifiedTime(out.resolve("first.csv"));
    Files.setLastModifiedTime(
        Files.writeString(out.resolve("third.csv"), "stale"), FileTime.fromMillis(0));
    Run again = Run.of(line);
    assertTrue(again.err().contains("skipped 1 of 3"), again.err());
    assertEquals(made, Files.getLastModifiedTime(out.resolve("first.csv")));
    assertEquals("2,4", Files.readAllLines(out.resolve("second.csv")).get(1));
    assertEquals("3,4", Files.readAllLines(out.resolve("third.csv")).get(1));
  }

  @Test
  void aFolderNeedsAFormatAndDistinctNames() {
    Run.of("convert", "a.asdf", "b.asdf", folder).failed(2, "--to parquet");
    Run.of("convert", "x/a.asdf", "y/a.asdf", folder, "--to", "csv").failed(2, "would both become");
  }
}
