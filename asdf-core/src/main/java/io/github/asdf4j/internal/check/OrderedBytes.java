package io.github.asdf4j.internal.check;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Slice;
import io.github.asdf4j.internal.array.Windows;
import io.github.asdf4j.internal.pieces.PieceCache;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Puts in order the bytes that reads come across, so that a checksum needs no pass of its own.
 * Those that come early wait in memory, within a bound, and those that no read brings are fetched.
 */
final class OrderedBytes {
  private static final long MAX_WAITING = Math.min(32 << 20, Windows.BUDGET / 8);

  private final NdArray all;
  private final Consumer<ByteBuffer> taker;
  private final AtomicLong waitingInFile;
  private final TreeMap<Long, ByteBuffer> waiting = new TreeMap<>();
  private final PriorityQueue<Long> piecesAtWork = new PriorityQueue<>();
  private final ReentrantLock fetching = new ReentrantLock();
  private volatile long taken;

  OrderedBytes(NdArray all, Consumer<ByteBuffer> taker, AtomicLong waitingInFile) {
    this.all = all;
    this.taker = taker;
    this.waitingInFile = waitingInFile;
  }

  /** How many bytes have been handed on. */
  long taken() {
    return taken;
  }

  /** Takes bytes that lie at an offset, and leaves the buffer as it is. */
  synchronized void offer(long offset, ByteBuffer bytes) {
    if (offset <= taken) {
      take(offset, bytes);
      while (!waiting.isEmpty() && waiting.firstKey() <= taken) {
        Map.Entry<Long, ByteBuffer> next = waiting.pollFirstEntry();
        waitingInFile.addAndGet(-next.getValue().remaining());
        take(next.getKey(), next.getValue());
      }
    } else if (waitingInFile.get() + bytes.remaining() <= 2 * MAX_WAITING) {
      ByteBuffer copy = ByteBuffer.allocate(bytes.remaining()).put(bytes.duplicate()).flip();
      ByteBuffer replaced = waiting.put(offset, copy);
      waitingInFile.addAndGet(copy.remaining() - (replaced == null ? 0 : replaced.remaining()));
    }
  }

  private void take(long offset, ByteBuffer bytes) {
    long end = offset + bytes.remaining();
    if (end > taken) {
      taker.accept(bytes.slice(bytes.limit() - (int) (end - taken), (int) (end - taken)));
      taken = end;
    }
  }

  /**
   * Runs the decoding of a piece. If too much is waiting, it first lets earlier pieces catch up,
   * and then fetches what is still missing.
   */
  void during(long piece, Runnable decoding) {
    try {
      fetchUpTo(awaitTurn(piece));
      decoding.run();
    } finally {
      synchronized (this) {
        piecesAtWork.remove(piece);
        notifyAll();
      }
    }
  }

  private synchronized long awaitTurn(long piece) {
    piecesAtWork.add(piece);
    while (!waiting.isEmpty() && waitingInFile.get() > MAX_WAITING) {
      if (piecesAtWork.element() == piece) {
        return waiting.lastKey();
      }
      try {
        wait();
      } catch (InterruptedException e) {
        throw cancelled();
      }
    }
    return 0;
  }

  /** Fetches the gaps up to a size that hold back bytes which are waiting. */
  void fetchGaps(int maxBytes) {
    for (long at = taken; ; at = taken) {
      long end = gapEnd(at, Long.MAX_VALUE);
      if (end - at > maxBytes) {
        return;
      }
      ByteBuffer gap = ByteBuffer.allocate((int) (end - at));
      all.read(at, gap);
      offer(at, gap.flip());
    }
  }

  /** Hands on all bytes before an offset. */
  void fetchUpTo(long end) {
    if (taken >= end) {
      return;
    }
    try {
      fetching.lockInterruptibly();
    } catch (InterruptedException e) {
      throw cancelled();
    }
    try {
      PieceCache.apart(() -> fetch(end));
    } finally {
      fetching.unlock();
    }
  }

  private void fetch(long end) {
    for (long at = taken; at < end; at = taken) {
      try (ArrayCursor gap = all.slice(Slice.range(at, gapEnd(at, end))).cursor()) {
        while (gap.remaining() > 0) {
          ByteBuffer batch = gap.readBatch();
          offer(at, batch);
          at += batch.remaining();
        }
      }
    }
  }

  private synchronized long gapEnd(long start, long limit) {
    Long next = waiting.higherKey(start);
    return next == null ? limit : Math.min(limit, next);
  }

  private static CancelledException cancelled() {
    Thread.currentThread().interrupt();
    return new CancelledException();
  }
}
