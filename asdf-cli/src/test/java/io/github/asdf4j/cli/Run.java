package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/** The result of a command that ran in this process. */
record Run(int status, String out, String err) {
  static Run of(Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status = Main.run(Stream.of(arguments).map(Object::toString).toList(), out, err);
    return new Run(
        status, out.toString(StandardCharsets.UTF_8), err.toString(StandardCharsets.UTF_8));
  }

  /** The output of a command that must succeed in silence. */
  static String output(Object... arguments) {
    Run run = of(arguments);
    assertEquals("", run.err);
    assertEquals(0, run.status);
    return run.out;
  }

  /** Asserts a status and a message of one line. */
  Run failed(int expected, String cause) {
    assertTrue(err.startsWith("asdf-cli: ") && err.contains(cause), err);
    assertEquals(1, err.lines().count(), err);
    assertEquals(expected, status, err);
    return this;
  }
}
