package io.github.asdf4j.internal.check;

import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.io.Cksum;
import io.github.asdf4j.internal.io.RangeSource;
import io.github.asdf4j.spi.ByteSource;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Lets the CRC that a folder lists for a file stand for its MD5s, once reads have asked for most of
 * it. The CRC costs a fraction, and uses every thread. If it differs, the MD5s decide.
 */
public final class ListedCrc {
  private static final long MIN_FILE_BYTES = 4 << 20;
  private static final long PART_BYTES = 2 << 20;

  private final ByteSource file;
  private final int threads;
  private final Set<RunningCheck> begun = new HashSet<>();
  private volatile long listed = -1;
  private long begunBytes;
  private boolean computed;
  private boolean passed;

  public ListedCrc(ByteSource file, int threads) {
    this.file = file;
    this.threads = threads;
  }

  /** Gives the CRC, which is that of POSIX {@code cksum}. */
  public void expect(long crc) {
    if (file.size() >= MIN_FILE_BYTES && RangeSource.isLocal(file)) {
      listed = crc;
    }
  }

  /**
   * Notes that a read needs a check of some stored bytes, and waives it if the CRC does instead.
   */
  public void consider(RunningCheck check, long storedBytes) {
    if (listed < 0) {
      return;
    }
    synchronized (this) {
      begunBytes += begun.add(check) ? storedBytes : 0;
      if (!computed && begunBytes > file.size() / 2) {
        passed = compute() == listed;
        computed = true;
      }
      if (passed) {
        begun.forEach(RunningCheck::waive);
        begun.clear();
      }
    }
  }

  private long compute() {
    AtomicInteger sum = new AtomicInteger();
    Workers.forEach(
        threads,
        (file.size() + PART_BYTES - 1) / PART_BYTES,
        part -> {
          long from = part * PART_BYTES;
          int added = Cksum.part(file, from, Math.min(file.size(), from + PART_BYTES));
          sum.accumulateAndGet(added, (a, b) -> a ^ b);
        });
    return Cksum.joined(sum.get(), file.size());
  }
}
