package io.github.asdf4j.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import io.github.asdf4j.cli.FileServer;
import io.github.asdf4j.spi.ByteSource;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a reader has: a folder with {@code testdata/} and {@code bin/asdf-cli}, and a web server.
 */
final class Workspace implements AutoCloseable {
  private static final String EXAMPLE_URL = "https://example.org/image.asdf";
  private static final Pattern URL = Pattern.compile("https?://");

  /** The examples are too short for the optimising compiler to pay. */
  private static final String JAVA =
      "\"$JAVA_HOME/bin/java\" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
          + " --enable-native-access=ALL-UNNAMED";

  /** The exit status, and all that a terminal would show. */
  record Result(int status, String output) {
    String succeeded(String place) {
      assertEquals(0, status, place + "\n" + output);
      return output;
    }
  }

  private final Path folder;
  private final FileServer server = new FileServer();

  Workspace(Path folder) throws IOException {
    this.folder = folder;
    try (Stream<Path> paths = Files.walk(Page.ROOT.resolve("testdata"))) {
      for (Path path : paths.toList()) {
        Files.copy(path, folder.resolve(Page.ROOT.relativize(path)));
      }
    }
    // The jar that the real launcher runs is built after the tests.
    Path launcher = Files.createDirectory(folder.resolve("bin")).resolve("asdf-cli");
    Files.writeString(
        launcher, "#!/bin/sh\nexec " + JAVA + " $JAVA_OPTS io.github.asdf4j.cli.Main \"$@\"\n");
    Files.setPosixFilePermissions(launcher, PosixFilePermissions.fromString("rwx------"));
    server.serve(ByteSource.of(folder.resolve("testdata/image.asdf")));
  }

  Path folder() {
    return folder;
  }

  /** Points the example URL at our server. No example may reach another. */
  String localised(String code) {
    assertFalse(
        URL.matcher(code.replace(EXAMPLE_URL, "")).find(),
        "the only URL that an example can use is " + EXAMPLE_URL + ":\n" + code);
    return code.replace(EXAMPLE_URL, server.url("image.asdf"));
  }

  Result shell(String script) throws IOException, InterruptedException {
    return run(List.of("bash", "-e", "-o", "pipefail", "-c", localised(script)));
  }

  Result java(String mainClass) throws IOException, InterruptedException {
    return shell(JAVA + " " + mainClass);
  }

  Result python(String program) throws IOException, InterruptedException {
    return run(List.of(System.getenv("ASDF_PYTHON"), "-c", localised(program)));
  }

  private Result run(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    Map<String, String> environment = builder.environment();
    // A JVM announces these in its output.
    environment
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    environment.put("HOME", folder.toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put(
        "CLASSPATH", folder + File.pathSeparator + System.getProperty("java.class.path"));
    environment.put("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
    environment.put("PYTHONPATH", folder.resolve("site").toString());
    Path output = folder.resolve(".output");
    Process process = builder.redirectErrorStream(true).redirectOutput(output.toFile()).start();
    try {
      process.getOutputStream().close();
      return new Result(process.waitFor(), Files.readString(output));
    } finally {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  /** Installs the Python plug-in for this folder alone. It is found by its entry points. */
  void installPlugin() throws IOException, InterruptedException {
    Path source = Page.ROOT.resolve("python");
    try (Stream<Path> paths = Files.walk(source)) {
      for (Path path : paths.toList()) {
        Files.copy(path, folder.resolve(Page.ROOT.relativize(path)));
      }
    }
    shell(
            "\"$ASDF_PYTHON\" -m pip install --no-index --no-deps --no-build-isolation"
                + " --target site ./python")
        .succeeded("installing the plug-in");
  }

  @Override
  public void close() {
    server.close();
  }
}
