package io.github.asdf4j.internal.concurrent;

import io.github.asdf4j.internal.io.PendingChecks;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tasks that run in parallel and are taken in order. One thread submits and takes; while it waits
 * for a result it runs tasks itself.
 */
public final class Pipeline<T> implements AutoCloseable {
  private final int maxHelpers;
  private final Deque<Task<T>> untaken = new ArrayDeque<>();
  private final Deque<Task<T>> unstarted = new ArrayDeque<>();
  private int helpers;
  private int running;

  private static final class Task<T> {
    final Supplier<T> work;
    boolean done;
    @Nullable T result;
    @Nullable Throwable failure;

    Task(Supplier<T> work) {
      this.work = work;
    }
  }

  /** Makes a pipeline for a number of threads that counts the caller's. */
  public Pipeline(int threads) {
    this.maxHelpers = threads - 1;
  }

  public synchronized void submit(Supplier<T> work) {
    Task<T> task = new Task<>(PendingChecks.shared(work));
    untaken.add(task);
    unstarted.add(task);
    if (helpers < maxHelpers && Workers.tryStart(this::help)) {
      helpers++;
    }
  }

  /** The number of tasks submitted and not yet taken. */
  public synchronized int pending() {
    return untaken.size();
  }

  /** Returns the result of the oldest task, or throws what it threw. */
  public T take() {
    while (true) {
      Task<T> other;
      synchronized (this) {
        Task<T> oldest = untaken.getFirst();
        if (oldest.done || unstarted.isEmpty()) {
          Workers.await(this, () -> oldest.done);
          untaken.removeFirst();
          Workers.rethrow(oldest.failure);
          return Objects.requireNonNull(oldest.result);
        }
        other = unstarted.removeFirst();
        running++;
      }
      run(other);
    }
  }

  private void help() {
    while (true) {
      Task<T> task;
      synchronized (this) {
        task = unstarted.pollFirst();
        if (task == null) {
          helpers--;
          return;
        }
        running++;
      }
      run(task);
    }
  }

  private void run(Task<T> task) {
    try {
      task.result = task.work.get();
    } catch (Throwable e) {
      task.failure = e;
    }
    synchronized (this) {
      task.done = true;
      running--;
      notifyAll();
    }
  }

  /** Drops the tasks that have not started, and waits for those that have. */
  @Override
  public synchronized void close() {
    unstarted.clear();
    untaken.clear();
    Workers.await(this, () -> running == 0);
  }
}
