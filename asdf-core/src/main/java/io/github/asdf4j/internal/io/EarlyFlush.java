package io.github.asdf4j.internal.io;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends a growing file to its storage while it is written, so that little is left for the end. */
final class EarlyFlush {
  private static final long PERIOD_MILLIS = 50;
  private static final long MIN_BYTES = 16 << 20;
  private static final ScheduledThreadPoolExecutor TIMER = timer();

  private final FileChannel channel;
  private final Future<?> looks;
  private long flushed;
  private boolean stopped;
  private @Nullable IOException failure;

  EarlyFlush(FileChannel channel) {
    this.channel = channel;
    this.looks =
        TIMER.scheduleWithFixedDelay(
            this::look, PERIOD_MILLIS, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
  }

  private static ScheduledThreadPoolExecutor timer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(
            1,
            work -> {
              Thread thread = new Thread(work, "asdf4j-flush");
              thread.setDaemon(true);
              return thread;
            });
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(5, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
    return timer;
  }

  private synchronized void look() {
    try {
      long size = stopped ? 0 : channel.size();
      if (size - flushed >= MIN_BYTES) {
        channel.force(false);
        flushed = size;
      }
    } catch (IOException e) {
      failure = e;
      stopped = true;
    }
  }

  /** Stops, and throws what went wrong. Linux reports a failed write to only one flush. */
  synchronized void finish() throws IOException {
    cancel();
    stopped = true;
    if (failure != null) {
      throw failure;
    }
  }

  void cancel() {
    looks.cancel(false);
  }
}
