package io.github.asdf4j.internal.concurrent;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.internal.io.PendingChecks;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The library's threads. The caller always works too, and does all the work if no helper is free,
 * so nested use cannot deadlock.
 */
public final class Workers {
  /** A thread at work holds a few pieces, so a small heap cannot feed every core. */
  private static final long HEAP_PER_HELPER = 40 << 20;

  static final int MAX_HELPERS =
      (int)
          Math.min(
              Math.max(32, 2 * Runtime.getRuntime().availableProcessors()),
              Math.max(3, Runtime.getRuntime().maxMemory() / HEAP_PER_HELPER));

  private static final ThreadPoolExecutor HELPERS =
      new ThreadPoolExecutor(
          0, MAX_HELPERS, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), Workers::newThread);

  /** The innermost loop that a thread is working on. */
  private static final ThreadLocal<@Nullable Loop> ENCLOSING = new ThreadLocal<>();

  private Workers() {}

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "asdf4j-worker");
    thread.setDaemon(true);
    return thread;
  }

  /** How many of some threads can work at once, and so are worth holding memory for. */
  public static int usable(int threads) {
    return Math.min(threads, MAX_HELPERS + 1);
  }

  /** Starts work on a helper, and returns false if none can be had. */
  static boolean tryStart(Runnable work) {
    try {
      HELPERS.execute(work);
      return true;
    } catch (RejectedExecutionException e) {
      return false;
    }
  }

  /**
   * Runs a task for each index below {@code count}, and returns when none is running. Of several
   * failures it throws the one with the lowest index, as one thread would.
   */
  public static void forEach(int threads, long count, LongConsumer task) {
    Loop enclosing = ENCLOSING.get();
    long first = 0;
    // More helpers would only take turns with those of a busy loop around this one.
    while (enclosing != null && first < count && enclosing.occupies(threads)) {
      task.accept(first++);
    }
    if (threads == 1 || count - first < 2) {
      for (long i = first; i < count; i++) {
        task.accept(i);
      }
      return;
    }
    Loop loop = new Loop(threads, first, count, task);
    Runnable help = PendingChecks.shared(loop);
    for (long helpers = Math.min(threads, count - first) - 1; helpers > 0 && tryStart(help); ) {
      helpers--;
    }
    loop.run();
    loop.finish();
  }

  /**
   * Waits on a monitor that the caller holds. Running tasks use its buffers, so it cannot leave.
   */
  static void await(Object monitor, java.util.function.BooleanSupplier condition) {
    boolean interrupted = false;
    while (!condition.getAsBoolean()) {
      try {
        monitor.wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  static void rethrow(@Nullable Throwable failure) {
    if (failure instanceof RuntimeException exception) {
      throw exception;
    } else if (failure instanceof Error error) {
      throw error;
    } else if (failure != null) {
      // A user's code in another JVM language can throw a checked exception undeclared.
      throw failure instanceof IOException cause
          ? new AsdfIoException("reading", cause)
          : new UndeclaredThrowableException(failure);
    }
  }

  private static final class Loop implements Runnable {
    private final int threads;
    private final LongConsumer task;
    private long end;
    private long next;
    private int running;
    private @Nullable Throwable failure;

    Loop(int threads, long first, long end, LongConsumer task) {
      this.threads = threads;
      this.next = first;
      this.end = end;
      this.task = task;
    }

    @Override
    public void run() {
      Loop before = ENCLOSING.get();
      ENCLOSING.set(this);
      for (long index = claim(); index >= 0; index = claim()) {
        try {
          task.accept(index);
          done(index, null);
        } catch (Throwable e) {
          done(index, e);
        }
      }
      ENCLOSING.set(before);
    }

    /** Whether it still has work for so many threads. */
    synchronized boolean occupies(int wanted) {
      return Math.min(threads, running + end - next) >= wanted;
    }

    private synchronized long claim() {
      if (next >= end) {
        return -1;
      }
      running++;
      return next++;
    }

    private synchronized void done(long index, @Nullable Throwable thrown) {
      if (thrown != null && index < end) {
        failure = thrown;
        end = index;
      }
      if (--running == 0) {
        notifyAll();
      }
    }

    synchronized void finish() {
      await(this, () -> running == 0);
      rethrow(failure);
    }
  }
}
