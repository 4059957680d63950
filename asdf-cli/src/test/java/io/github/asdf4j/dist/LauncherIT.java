package io.github.asdf4j.dist;

import static io.github.asdf4j.dist.Installation.names;
import static io.github.asdf4j.dist.Installation.quiet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.cli.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
class LauncherIT {
  private static final String VERSION_LINE = "asdf-cli " + Installation.VERSION + "\n";
  private static final String REMEDY =
      "; install Java 17 or newer, or set JAVA_HOME to its folder\n";

  private static Installation installed;

  @TempDir Path folder;

  @BeforeAll
  static void unpack(@TempDir Path scratch) throws Exception {
    installed = new Installation(scratch);
  }

  @Test
  void convertsForAUserWhoCanWriteNeitherTheProgramNorAHome() throws Exception {
    installed.output("chmod", "a+rwx", folder);
    Path halos = installed.sample("halos.asdf");
    for (String name : List.of("some halos.parquet", "some halos.fits")) {
      Path written = folder.resolve(name);
      Run run = installed.runUnprivileged(installed.launcher(), "convert", halos, written);
      Path expected = folder.resolve("expected " + name);
      assertEquals(0, Run.of("convert", halos, expected).status());
      assertEquals(0, run.status(), run.err());
      assertEquals(-1, Files.mismatch(expected, written));
    }
  }

  @Test
  void followsAbsoluteRelativeAndChainedLinks() throws Exception {
    Path absolute = Files.createSymbolicLink(folder.resolve("absolute"), installed.launcher());
    Path relative =
        Files.createSymbolicLink(
            folder.resolve("a relative"), folder.relativize(installed.launcher()));
    Path chain = Files.createSymbolicLink(folder.resolve("chain"), relative.getFileName());
    Path bin = Files.createSymbolicLink(folder.resolve("bin"), installed.launcher().getParent());
    for (Path link : List.of(absolute, relative, chain, bin.resolve("asdf-cli"))) {
      assertEquals(VERSION_LINE, installed.output(link, "--version"));
    }
    // JUnit warns of links that it has to delete itself.
    installed.output("rm", absolute, relative, chain, bin);
  }

  @Test
  void nativeCodecsDrawNoWarningFromTheLauncherOrTheBareJar() throws Exception {
    Path java = Installation.JAVA_HOME.resolve("bin/java");
    Path jar = installed.top.resolve("lib/asdf-cli.jar");
    for (String codec : List.of("lz4", "lz4f", "zstd")) {
      Path file = folder.resolve(codec + ".asdf");
      Run.of("convert", installed.sample("halos.asdf"), file, "--codec", codec);
      String expected = Run.of("arrays", file, "--sha256").out();
      assertEquals(expected, installed.output(installed.launcher(), "arrays", file, "--sha256"));
      assertEquals(expected, installed.output(java, "-jar", jar, "arrays", file, "--sha256"));
    }
  }

  @Test
  void passesOnJavaOptionsAndTheExitStatus() throws Exception {
    Map<String, String> options = Map.of("JAVA_OPTS", "-Dstar=* -XshowSettings:properties");
    Run run = installed.run(options, installed.launcher(), "--no-such-option");
    assertTrue(run.err().contains("star = *\n"), run.err());
    assertEquals(2, run.status());
  }

  @Test
  void namesAMissingJava() throws Exception {
    assertEquals(
        new Run(1, "", "asdf-cli: cannot find " + folder + "/bin/java" + REMEDY),
        installed.run(Map.of("JAVA_HOME", folder.toString()), installed.launcher()));
    assertEquals(
        new Run(1, "", "asdf-cli: cannot find java" + REMEDY),
        installed.run(Map.of("JAVA_HOME", "", "PATH", folder.toString()), installed.launcher()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.8.0_402-b06", "9+181", "11.0.22+7", "16.0.2+7"})
  void namesAJavaThatIsTooOld(String version) throws Exception {
    Path java = Files.createDirectory(folder.resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk full version \"" + version + "\"' >&2\n");
    installed.output("chmod", "+x", java);
    assertEquals(
        new Run(1, "", "asdf-cli: " + java + " is Java " + version + REMEDY),
        installed.run(Map.of("JAVA_HOME", folder.toString()), installed.launcher()));
  }

  @Test
  void concurrentFirstRunsLeaveOneClassArchiveThatOnlyAPrivateFolderServes() throws Exception {
    Callable<Run> first =
        () -> installed.run(Map.of("HOME", folder.toString()), installed.launcher(), "--version");
    ExecutorService threads = Executors.newCachedThreadPool();
    for (Future<Run> run : threads.invokeAll(Collections.nCopies(3, first))) {
      assertEquals(VERSION_LINE, quiet(run.get()));
    }
    threads.shutdown();

    Path cache = folder.resolve(".cache/asdf-cli");
    for (int i = 0; i < 3000 && !holdsOnlyAnArchive(cache); i++) {
      Thread.sleep(100);
    }
    assertTrue(holdsOnlyAnArchive(cache), names(cache).toString());
    assertEquals("rwx------", PosixFilePermissions.toString(Files.getPosixFilePermissions(cache)));
    assertTrue(startsFromTheArchive());

    for (Path open : List.of(cache, cache.getParent())) {
      for (String mode : List.of("g+w", "o+w")) {
        installed.output("chmod", mode, open);
        assertFalse(startsFromTheArchive(), mode + " " + open);
        installed.output("chmod", "700", open);
      }
    }
    installed.output("chmod", "1777", cache);
    assertFalse(startsFromTheArchive());
  }

  static boolean holdsOnlyAnArchive(Path cache) throws Exception {
    return String.join(" ", names(cache)).matches("(\\d+)\\.jar \\1\\.jsa");
  }

  private boolean startsFromTheArchive() throws Exception {
    Map<String, String> variables =
        Map.of("HOME", folder.toString(), "JAVA_OPTS", "-Xlog:class+load");
    String log = quiet(installed.run(variables, installed.launcher(), "--version"));
    return log.contains("io.github.asdf4j.cli.Main source: shared objects file");
  }
}
