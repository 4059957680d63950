package io.github.asdf4j.internal.check;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Slice;
import io.github.asdf4j.internal.concurrent.HeldBytes;
import io.github.asdf4j.internal.pieces.PieceCache;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts in order the bytes that reads come across, so that a checksum needs no pass of its own.
 * Whichever thread brings the next bytes becomes the hasher, and stays it while more are ready. The
 * others leave theirs in memory, within a bound, and go on decoding. Bytes that no read brings are
 * fetched.
 */
final class OrderedBytes {
  private static final int WAKE_BYTES = 1 << 20;

  private final NdArray all;
  private final Consumer<ByteBuffer> taker;
  private final AtomicLong waitingInFile;
  private final long maxPiecesAtWork;
  private final TreeMap<Long, ByteBuffer> waiting = new TreeMap<>();
  private final PriorityQueue<Long> piecesAtWork = new PriorityQueue<>();
  private final ReentrantLock fetching = new ReentrantLock();
  private volatile long taken;

  /** Whether a thread is handing bytes on. While none is, no waiting bytes are next in turn. */
  private boolean hashing;

  OrderedBytes(NdArray all, long pieces, Consumer<ByteBuffer> taker, AtomicLong waitingInFile) {
    this.all = all;
    this.taker = taker;
    this.waitingInFile = waitingInFile;
    this.maxPiecesAtWork = Math.max(2, HeldBytes.BUDGET / (1 + all.size() / Math.max(1, pieces)));
  }

  /** How many bytes have been handed on. */
  long taken() {
    return taken;
  }

  /** Takes bytes that lie at an offset, and leaves the buffer as it is. */
  void offer(long offset, ByteBuffer bytes) {
    int size = bytes.remaining();
    for (int at = 0; at < size && offset + size > taken; ) {
      int length = Math.min(HeldBytes.RUN_BYTES, size - at);
      if (startHashing(offset + at)) {
        hash(offset + at, bytes.slice(bytes.position() + at, size - at));
        return;
      } else if (waitingInFile.get() + length <= 2 * HeldBytes.BUDGET) {
        if (hold(offset + at, HeldBytes.copy(bytes, bytes.position() + at, length))) {
          hash(0, ByteBuffer.allocate(0));
        }
        at += length;
      } else if (!awaitProgress(offset + at)) {
        return;
      }
    }
  }

  private synchronized boolean startHashing(long offset) {
    boolean starts = !hashing && offset <= taken;
    hashing |= starts;
    return starts;
  }

  /** Keeps a copy for its turn, and returns whether the caller has become the hasher by that. */
  private synchronized boolean hold(long offset, ByteBuffer copy) {
    waitingInFile.addAndGet(copy.capacity());
    release(waiting.put(offset, copy));
    return startHashing(offset);
  }

  /** Frees the bytes that are waiting. */
  synchronized void discard() {
    waiting.values().forEach(this::release);
    waiting.clear();
    notifyAll();
  }

  private void release(@Nullable ByteBuffer copy) {
    if (copy != null) {
      waitingInFile.addAndGet(-copy.capacity());
      HeldBytes.release(copy);
    }
  }

  /** Returns false if waiting would not help the bytes at an offset. */
  private synchronized boolean awaitProgress(long offset) {
    if (!hashing) {
      return offset <= taken;
    }
    await();
    return true;
  }

  /** Hands on some bytes, and then the waiting ones that follow. */
  private void hash(long offset, ByteBuffer bytes) {
    boolean stopped = false;
    try {
      take(offset, bytes);
      long woken = taken;
      for (Map.Entry<Long, ByteBuffer> next = nextOrStop(); next != null; next = nextOrStop()) {
        take(next.getKey(), next.getValue());
        release(next.getValue());
        if (taken - woken >= WAKE_BYTES) {
          woken = taken;
          wake(true);
        }
      }
      stopped = true;
    } finally {
      if (!stopped) {
        wake(false);
      }
    }
  }

  private synchronized Map.@Nullable Entry<Long, ByteBuffer> nextOrStop() {
    if (!waiting.isEmpty() && waiting.firstKey() <= taken) {
      return waiting.pollFirstEntry();
    }
    wake(false);
    return null;
  }

  private synchronized void wake(boolean stillHashing) {
    hashing = stillHashing;
    notifyAll();
  }

  private void take(long offset, ByteBuffer bytes) {
    long end = offset + bytes.remaining();
    if (end > taken) {
      taker.accept(bytes.slice(bytes.limit() - (int) (end - taken), (int) (end - taken)));
      taken = end;
    }
  }

  /**
   * Runs the decoding of a piece. If too much is waiting, it first lets the hasher and earlier
   * pieces catch up, and then fetches what is still missing.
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
    while (true) {
      long earlier = 0;
      for (long other : piecesAtWork) {
        earlier += other < piece ? 1 : 0;
      }
      boolean full = !waiting.isEmpty() && waitingInFile.get() > HeldBytes.BUDGET;
      if (!full && earlier < maxPiecesAtWork) {
        return 0;
      } else if (earlier == 0 && !hashing) {
        return waiting.lastKey();
      }
      await();
    }
  }

  /** Fetches the gaps up to a size that hold back bytes which are waiting. */
  void fetchGaps(int maxBytes) {
    while (true) {
      long at;
      long length;
      synchronized (this) {
        // The hasher comes here itself when it stops.
        if (hashing || waiting.isEmpty() || waiting.firstKey() - taken > maxBytes) {
          return;
        }
        at = taken;
        length = Math.max(0, waiting.firstKey() - at);
      }
      ByteBuffer gap = ByteBuffer.allocate((int) length);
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
    for (long[] gap = awaitGap(end); gap[0] < end; gap = awaitGap(end)) {
      try (ArrayCursor missing = all.slice(Slice.range(gap[0], gap[1])).cursor()) {
        for (long at = gap[0]; missing.remaining() > 0; ) {
          ByteBuffer batch = missing.readBatch();
          offer(at, batch);
          at += batch.remaining();
        }
      }
    }
  }

  /** The start and end of the bytes that the hasher has stopped for, up to a limit. */
  private synchronized long[] awaitGap(long limit) {
    while (hashing && taken < limit) {
      await();
    }
    Long next = waiting.higherKey(taken);
    return new long[] {taken, next == null ? limit : Math.min(limit, next)};
  }

  @SuppressWarnings("WaitNotInLoop") // Each caller looks again.
  private void await() {
    try {
      wait();
    } catch (InterruptedException e) {
      throw cancelled();
    }
  }

  private static CancelledException cancelled() {
    Thread.currentThread().interrupt();
    return new CancelledException();
  }
}
