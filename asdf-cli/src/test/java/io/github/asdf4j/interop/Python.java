package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the scripts of {@code src/test/python}, which fail by their exit status. */
public final class Python {
  static final Path ROOT = Path.of(System.getProperty("project.root"));

  private Python() {}

  static boolean isPresent() {
    return System.getenv("ASDF_PYTHON") != null;
  }

  static void assumePresent() {
    assumeTrue(isPresent(), "ASDF_PYTHON is not set");
  }

  public static void run(String script, Object... arguments)
      throws IOException, InterruptedException {
    assumePresent();
    ProcessBuilder builder =
        new ProcessBuilder(
            System.getenv("ASDF_PYTHON"),
            ROOT.resolve("asdf-cli/src/test/python").resolve(script).toString());
    Stream.of(arguments).map(Object::toString).forEach(builder.command()::add);
    builder
        .environment()
        .put(
            "PYTHONPATH",
            Stream.of("testdata", "python/src")
                .map(folder -> ROOT.resolve(folder).toString())
                .collect(Collectors.joining(File.pathSeparator)));
    finish(builder);
  }

  /** Runs source text in a folder. */
  public static void runText(String source, Path folder) throws IOException, InterruptedException {
    assumePresent();
    finish(
        new ProcessBuilder(System.getenv("ASDF_PYTHON"), "-c", source).directory(folder.toFile()));
  }

  private static void finish(ProcessBuilder builder) throws IOException, InterruptedException {
    Process process = builder.redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);
  }
}
