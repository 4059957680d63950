package io.github.asdf4j.cli.shell;

import java.io.PrintStream;
import java.util.function.DoubleConsumer;
import java.util.function.LongSupplier;

/** One line on a terminal that shows how far work is. Quick work shows nothing. */
public final class ProgressBar implements DoubleConsumer, AutoCloseable {
  private static final long FIRST_NANOS = 500_000_000;
  private static final long REDRAW_NANOS = 100_000_000;
  private static final int WIDTH = 24;
  private static final String ERASE_REST = "\033[K";

  private final PrintStream terminal;
  private final String activity;
  private final LongSupplier clock;
  private final long start;
  private long nextDraw = FIRST_NANOS;

  ProgressBar(PrintStream terminal, String activity, LongSupplier clock) {
    this.terminal = terminal;
    this.activity = activity;
    this.clock = clock;
    this.start = clock.getAsLong();
  }

  @Override
  public void accept(double share) {
    long elapsed = clock.getAsLong() - start;
    if (elapsed < nextDraw || !(share > 0 && share < 1)) {
      return;
    }
    nextDraw = elapsed + REDRAW_NANOS;
    int filled = (int) (share * WIDTH);
    long seconds = (long) Math.ceil((double) elapsed / 1e9 * (1 - share) / share);
    StringBuilder line = new StringBuilder("\r").append(activity).append(" [");
    line.append("#".repeat(filled)).append("-".repeat(WIDTH - filled)).append("] ");
    line.append((int) (share * 100)).append("%, ");
    line.append(seconds < 100 ? seconds : (seconds + 30) / 60)
        .append(seconds < 100 ? " s" : " min");
    terminal.print(line.append(" left").append(ERASE_REST));
    terminal.flush();
  }

  @Override
  public void close() {
    if (nextDraw != FIRST_NANOS) {
      terminal.print("\r" + ERASE_REST);
      terminal.flush();
    }
  }
}
