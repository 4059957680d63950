package io.github.asdf4j.cli.shell;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
  private final ByteArrayOutputStream terminal = new ByteArrayOutputStream();
  private final AtomicLong millis = new AtomicLong();
  private final ProgressBar bar =
      new ProgressBar(
          new PrintStream(terminal, true, StandardCharsets.UTF_8),
          "saving",
          () -> millis.get() * 1_000_000);

  @Test
  void quickWorkShowsNothing() {
    millis.set(400);
    bar.accept(0.5);
    bar.close();
    assertEquals(0, terminal.size());
  }

  @Test
  void longWorkIsDrawnSeldomAndErased() {
    millis.set(2000);
    bar.accept(0.25);
    millis.set(2010);
    bar.accept(0.26);
    bar.close();
    assertEquals(
        "\rsaving [######------------------] 25%, 6 s left\033[K\r\033[K",
        terminal.toString(StandardCharsets.UTF_8));
  }
}
