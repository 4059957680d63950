package io.github.asdf4j.internal.io;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The checks that must pass before the result of some work is seen. Putting them off until its end
 * lets a checksum be computed in the pass that decodes. The work's tasks on other threads share
 * them.
 */
public final class PendingChecks {
  private static final ThreadLocal<@Nullable PendingChecks> CURRENT = new ThreadLocal<>();
  private static final Set<PendingChecks> WAITING = ConcurrentHashMap.newKeySet();

  private final @Nullable PendingChecks outer = CURRENT.get();
  private final boolean wholePass;
  private final @Nullable Boolean verify;
  private final Map<Object, Runnable> checks = new LinkedHashMap<>();
  private volatile boolean ended;

  private PendingChecks(boolean wholePass, @Nullable Boolean verify) {
    this.wholePass = wholePass;
    this.verify = (verify == null && outer != null) ? outer.verify : verify;
  }

  /** Runs one read. Its checks end with it, unless it is part of other work. */
  public static <T> T forRead(Supplier<T> read) {
    PendingChecks current = CURRENT.get();
    return (current == null || current.ended)
        ? new PendingChecks(false, null).run(read)
        : read.get();
  }

  public static void forRead(Runnable read) {
    forRead(returning(read));
  }

  /** Runs work that shows no value before it returns, or before it calls {@link #settle}. */
  public static <T> T forPass(Supplier<T> pass) {
    return new PendingChecks(true, null).run(pass);
  }

  public static void forPass(Runnable pass) {
    new PendingChecks(true, null).run(returning(pass));
  }

  /** The same for a writer, which decides for all its sources whether checksums count. */
  public static void forPass(boolean verify, Runnable pass) {
    new PendingChecks(true, verify).run(returning(pass));
  }

  /** Runs a writer whose bytes leave as they come, so that each read finishes its own checks. */
  public static void forStream(boolean verify, Runnable writer) {
    PendingChecks none = new PendingChecks(false, verify);
    none.ended = true;
    within(none, returning(writer));
  }

  /** Runs work whose values outlive the work around it, as in a cache or a user's code. */
  public static <T> T apart(Supplier<T> work) {
    return within(null, work);
  }

  /** Binds a task to the current work, whichever thread runs it. */
  public static <T> Supplier<T> shared(Supplier<T> task) {
    PendingChecks current = CURRENT.get();
    return () -> within(current, task);
  }

  public static Runnable shared(Runnable task) {
    PendingChecks current = CURRENT.get();
    return () -> within(current, returning(task));
  }

  /** Whether checksums count here, given what the source was opened with. */
  public static boolean verifies(boolean asOpened) {
    PendingChecks current = CURRENT.get();
    return (current != null && current.verify != null) ? current.verify : asOpened;
  }

  /** Whether further reads are likely to follow before the checks run. */
  public static boolean inPass() {
    PendingChecks current = CURRENT.get();
    return current != null && current.wholePass;
  }

  /** Runs a check at the end of the current work, once for each key; without such work, now. */
  public static void require(Object key, Runnable check) {
    PendingChecks current = CURRENT.get();
    if (current == null || !current.add(key, check)) {
      check.run();
    }
  }

  /** Runs the checks that have gathered, as an output must before it is committed. */
  public static void settle() {
    for (PendingChecks work = CURRENT.get(); work != null; work = work.outer) {
      work.runChecks();
    }
  }

  /** The checks that have gathered in the current work. Running one early does no harm. */
  public static List<Runnable> due() {
    PendingChecks current = CURRENT.get();
    if (current == null) {
      return List.of();
    }
    synchronized (current) {
      return List.copyOf(current.checks.values());
    }
  }

  /** Whether any work that is under way has asked for a check. */
  public static boolean isAwaited(Object key) {
    return WAITING.stream().anyMatch(work -> work.awaits(key));
  }

  private synchronized boolean awaits(Object key) {
    return checks.containsKey(key);
  }

  private synchronized boolean add(Object key, Runnable check) {
    if (!ended && checks.put(key, check) == null) {
      WAITING.add(this);
    }
    return !ended;
  }

  private <T> T run(Supplier<T> work) {
    return within(
        this,
        () -> {
          try {
            T result = work.get();
            runChecks();
            return result;
          } finally {
            synchronized (this) {
              ended = true;
              WAITING.remove(this);
            }
          }
        });
  }

  private void runChecks() {
    for (Map.Entry<Object, Runnable> due = next(); due != null; due = next()) {
      // A check reads too, and so may ask for more. One that is asked for again meanwhile stays.
      due.getValue().run();
      synchronized (this) {
        checks.remove(due.getKey(), due.getValue());
      }
    }
  }

  private synchronized Map.@Nullable Entry<Object, Runnable> next() {
    return checks.isEmpty() ? null : Map.Entry.copyOf(checks.entrySet().iterator().next());
  }

  private static <T> T within(@Nullable PendingChecks checks, Supplier<T> work) {
    PendingChecks before = CURRENT.get();
    CURRENT.set(checks);
    try {
      return work.get();
    } finally {
      CURRENT.set(before);
    }
  }

  private static Supplier<Boolean> returning(Runnable work) {
    return () -> {
      work.run();
      return true;
    };
  }
}
