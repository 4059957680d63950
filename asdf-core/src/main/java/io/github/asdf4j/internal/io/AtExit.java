package io.github.asdf4j.internal.io;

import io.github.asdf4j.CancelledException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A clean-up that runs if the JVM ends before it is cancelled. */
public final class AtExit {
  private static final int PATIENCE_SECONDS = 5;
  private static final ReadWriteLock GATE = new ReentrantReadWriteLock();

  /** Threads that were cleaned up after. No hook could be added for anything more they start. */
  private static final Set<Thread> STOPPED = ConcurrentHashMap.newKeySet();

  private final Thread hook;

  AtExit(Runnable cleanUp) {
    Thread owner = Thread.currentThread();
    hook = new Thread(() -> stop(owner, cleanUp), "asdf4j-clean-up");
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // Otherwise the caller is a shutdown hook itself, and the JVM waits for it to finish.
      if (STOPPED.contains(owner)) {
        throw new CancelledException();
      }
    }
  }

  /** Runs short steps that belong together. The end of the JVM waits a while for them. */
  public static void postpone(Runnable steps) {
    GATE.readLock().lock();
    try {
      steps.run();
    } finally {
      GATE.readLock().unlock();
    }
  }

  private static void stop(Thread owner, Runnable cleanUp) {
    try {
      boolean idle = GATE.writeLock().tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS);
      try {
        STOPPED.add(owner);
        cleanUp.run();
      } finally {
        if (idle) {
          GATE.writeLock().unlock();
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  void cancel() {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
    } catch (IllegalStateException exiting) {
      // The hook runs, and finds nothing to do.
    }
  }
}
