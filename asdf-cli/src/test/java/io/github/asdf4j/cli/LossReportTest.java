package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every lossy output tells its greatest error. */
class LossReportTest {
  private static final String TWO_BITS_LESS = "blosc2:filters=int_trunc+shuffle,filters_meta=-2+0";
  private static final String ROUNDED = "[{\"id\":\"quantize\",\"digits\":0,\"dtype\":\"<f8\"}]";

  @TempDir Path folder;
  private Path input;

  @BeforeEach
  void writeTable() {
    input = folder.resolve("in.asdf");
    Map<String, NdArray> columns = new TreeMap<>();
    columns.put("n", NdArray.of(LongStream.range(0, 1000).toArray()));
    columns.put(
        "x", NdArray.of(LongStream.range(0, 1000).mapToDouble(i -> (double) i + 0.25).toArray()));
    Asdf.write(Node.of(Map.of("t", columns)), input);
  }

  @Test
  void integersInB2ndAreReported() {
    String line =
        Run.converted(
            input, folder.resolve("n.b2nd"), "--select", "/t/n", "--codec", TWO_BITS_LESS);
    assertTrue(line.matches("asdf-cli: /t/n: ratio .*, greatest error 3"), line);
  }

  @Test
  void chosenColumnsAreReported() {
    Run run =
        Run.of("convert", input, folder.resolve("x.asdf"), "--columns", "x", "--codec", ROUNDED);
    assertEquals(0, run.status(), run.err());
    assertTrue(run.err().strip().endsWith("greatest error 0.25"), run.err());
  }

  @Test
  void cataloguesAreReported() {
    Path out = folder.resolve("p.asdf");
    Run run =
        Run.of(
            "catalog",
            Samples.testdata("particles.asdf"),
            out,
            "--columns",
            "pos",
            "--codec",
            "zfp:rate=4");
    assertEquals(0, run.status(), run.err());
    assertTrue(run.err().contains("greatest error"), run.err());
    assertEquals(0, Run.of("catalog", Samples.testdata("particles.asdf"), out, "--force").status());
  }
}
