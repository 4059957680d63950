package io.github.asdf4j.astro;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.astro.internal.rows.Recycling;
import io.github.asdf4j.internal.concurrent.Pipeline;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.pieces.PieceCache;
import io.github.asdf4j.internal.pieces.SpareBuffers;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One pass of a scan. It has one source open at a time, and reads one batch ahead. */
final class ScanPass implements Iterator<Table>, Recycling {
  /** A batch, or null at the end, and the share of the pass that it completes. */
  private record Step(@Nullable Table batch, @Nullable BatchMemory memory, double share) {}

  private final ScanSources sources;
  private final Query query;
  private final @Nullable ScanPart part;
  private final @Nullable SharedSchema shared;
  private final Consumer<ScanPass> onClose;
  private final PieceCache cache = new PieceCache();
  private final SpareBuffers spare = new SpareBuffers();
  private final Pipeline<Step> ahead = new Pipeline<>(2);
  private @Nullable Step taken;
  private @Nullable BatchMemory returned;
  private boolean closed;

  // These belong to whichever thread reads the next batch.
  private int nextSource;
  private Scan.@Nullable Opened open;
  private @Nullable ScanPlan plan;
  private int threads = 1;
  private int batchRows;
  private long rowsBefore;
  private long row;
  private long end;

  ScanPass(
      ScanSources sources,
      Query query,
      @Nullable ScanPart part,
      @Nullable SharedSchema shared,
      Consumer<ScanPass> onClose) {
    this.part = part;
    this.sources = sources;
    this.query = query;
    this.shared = shared;
    this.onClose = onClose;
  }

  @Override
  public synchronized boolean hasNext() {
    if (taken == null) {
      if (closed) {
        throw new IllegalStateException("the scan is closed, or has failed");
      }
      boolean goesOn = false;
      try {
        taken = ahead.pending() > 0 ? ahead.take() : read();
        goesOn = taken.batch != null;
      } finally {
        if (!goesOn) {
          close();
        }
      }
      if (goesOn && threads > 1) {
        ahead.submit(this::read);
      }
      query.progress().accept(taken.share);
    }
    return taken.batch != null;
  }

  @Override
  public synchronized Table next() {
    Step step = hasNext() ? taken : null;
    if (step == null || step.batch == null) {
      throw new NoSuchElementException();
    }
    returned = step.memory;
    taken = null;
    return step.batch;
  }

  @Override
  public synchronized void recycle() {
    if (returned != null) {
      returned.recycle();
    }
  }

  private Step read() {
    while (true) {
      if (plan == null || row == end) {
        if (!openNext()) {
          return new Step(null, null, 1);
        }
        continue;
      }
      ScanPlan current = plan;
      long first = row;
      int count = (int) Math.min(batchRows, end - row);
      BatchMemory memory = new BatchMemory(cache, spare);
      Table batch =
          PendingChecks.forRead(
              () -> {
                Table read = current.read(first, count, threads, memory);
                if (!PendingChecks.inPass()) {
                  checkSideBySide();
                }
                return read;
              });
      cache.endRound();
      row += count;
      if (batch.rows() > 0) {
        double done = query.rowsOf(rowsBefore + row);
        return shared == null
            ? new Step(batch, memory, done / query.rowsOf(current.rows()))
            : new Step(shared.conform(batch), memory, done / query.rowsOf(shared.rows()));
      }
    }
  }

  /** One block's MD5 can use only one thread, but a table has many blocks. */
  private void checkSideBySide() {
    List<Runnable> due = PendingChecks.due();
    Workers.forEach(threads, due.size(), i -> due.get((int) i).run());
  }

  private boolean openNext() {
    if (plan != null) {
      rowsBefore += plan.rows();
      // Checks that wait would keep every file of the scan in memory.
      checkSideBySide();
      PendingChecks.settle();
    }
    release();
    int count = sources.all().size();
    // A slice counts the rows of every source, and so opens those of other parts too.
    boolean sliced = query.from() > 0 || query.to() < Long.MAX_VALUE;
    while (part != null && !sliced && nextSource < count && !part.touches(nextSource, count)) {
      nextSource++;
    }
    if (nextSource == count || (nextSource > 0 && rowsBefore >= query.to())) {
      return false;
    }
    Scan.Source source = sources.all().get(nextSource);
    open = source.open();
    try {
      plan = new ScanPlan(open, sources.labels().get(nextSource++), query);
      batchRows = plan.batchRows();
      if (shared != null) {
        shared.requireFit(plan.schema());
      }
    } catch (AsdfException e) {
      throw e.inFile(source.name());
    }
    threads = plan.threads();
    row = Math.min(plan.rows(), Math.max(0, query.from() - rowsBefore));
    end = Math.min(plan.rows(), query.to() - rowsBefore);
    if (part != null) {
      ScanPart.Rows own = part.of(new ScanPart.Rows(row, end), open, nextSource - 1, count);
      row = own.from();
      end = own.to();
    }
    return true;
  }

  private void release() {
    Scan.Opened last = open;
    open = null;
    plan = null;
    cache.close();
    if (last != null) {
      last.release().run();
    }
  }

  synchronized void close() {
    closed = true;
    ahead.close();
    onClose.accept(this);
    release();
  }
}
