package io.github.asdf4j.dist;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.cli.Run;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A built archive, unpacked below a name with spaces and made read-only. */
final class Installation {
  static final Path PROJECT = Path.of(System.getProperty("project.root"));
  static final String VERSION = System.getProperty("project.version");
  static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));
  private static final Path SETPRIV = Path.of("/usr/bin/setpriv");

  final Path top;
  final Path scratch;

  Installation(Path scratch) throws IOException, InterruptedException {
    this(scratch, "asdf-cli-" + VERSION);
  }

  Installation(Path scratch, String name) throws IOException, InterruptedException {
    this.scratch = scratch;
    Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwxr-xr-x"));
    Path folder = Files.createDirectory(scratch.resolve("my programs"));
    Path archive = PROJECT.resolve("asdf-cli/target/" + name + ".tar.gz");
    output("tar", "-xpzf", archive, "-C", folder);
    output("chmod", "a+rx", folder);
    top = folder.resolve(name);
    output("chmod", "-R", "a-w", top);
  }

  Path launcher() {
    return top.resolve("bin/asdf-cli");
  }

  Path sample(String name) {
    return top.resolve("share/asdf-cli").resolve(name);
  }

  /** Root may write anywhere, so it runs the command as nobody where it can. */
  Run runUnprivileged(Object... command) throws IOException, InterruptedException {
    List<Object> words = new ArrayList<>();
    if (System.getProperty("user.name").equals("root") && Files.isExecutable(SETPRIV)) {
      words.addAll(List.of(SETPRIV, "--reuid=65534", "--regid=65534", "--clear-groups"));
    }
    words.addAll(List.of(command));
    return run(Map.of("HOME", top.toString()), words.toArray());
  }

  /** Runs with only these variables, PATH and JAVA_HOME, and so by default without a cache. */
  Run run(Map<String, String> variables, Object... command)
      throws IOException, InterruptedException {
    Path err = Files.createTempFile(scratch, "err", ".txt");
    ProcessBuilder builder = new ProcessBuilder(Stream.of(command).map(Object::toString).toList());
    builder.environment().keySet().retainAll(List.of("PATH"));
    builder.environment().put("JAVA_HOME", JAVA_HOME.toString());
    builder.environment().putAll(variables);
    Process process = builder.directory(scratch.toFile()).redirectError(err.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Run(process.waitFor(), out, Files.readString(err));
  }

  /** The output of a command that must succeed without a message. */
  String output(Object... command) throws IOException, InterruptedException {
    return quiet(run(Map.of(), command));
  }

  static String quiet(Run run) {
    assertEquals("", run.err());
    assertEquals(0, run.status());
    return run.out();
  }

  static List<String> names(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }
}
