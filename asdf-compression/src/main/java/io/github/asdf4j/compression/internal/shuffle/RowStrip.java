package io.github.asdf4j.compression.internal.shuffle;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/** A cache-sized strip of shuffled rows, held as words and transposed in place. */
final class RowStrip {
  private static final int STRIP_WORDS = 24 << 10;
  private static final int MIN_ROW_WORDS = 64;
  private static final int MAX_ROW_WORDS = 512;

  private final Transposition plan;
  private final long[][] rows;
  private final long[][] ordered;

  RowStrip(Transposition plan) {
    this.plan = plan;
    int words = Math.max(MIN_ROW_WORDS, Math.min(MAX_ROW_WORDS, STRIP_WORDS / plan.rows));
    this.rows = new long[plan.rows][words];
    this.ordered = new long[plan.rows][];
    for (int place = 0; place < plan.rows; place++) {
      ordered[place] = rows[plan.order[place]];
    }
  }

  boolean suits(int rowCount, int laneBits) {
    return plan.rows == rowCount && plan.laneBits == laneBits;
  }

  /** The words of each row that fit. */
  int capacity() {
    return rows[0].length;
  }

  /** Takes some words of every row of a block, and transposes them. */
  void load(Rows block, int firstWord, int words) {
    int loaded = 0;
    for (Transposition.Exchange step : plan.exchanges) {
      // A row is fetched just before its first exchange, which then finds it in the cache.
      for (; loaded <= step.high(); loaded++) {
        block.copy(loaded, firstWord, words, rows[loaded]);
      }
      Kernels.exchange(rows[step.low()], rows[step.high()], words, step.shift(), step.mask());
    }
  }

  /** Writes the plain data that comes from some of the loaded words. */
  void plain(int from, int to, long[] into) {
    Kernels.interleave(ordered, from, to, into);
  }

  /** The reverse of {@link #plain}. */
  void fill(int from, int to, long[] plain) {
    Kernels.deinterleave(ordered, from, to, plain);
  }

  /** The reverse of {@link #load}: each exchange undoes itself, so only their order changes. */
  void store(Rows block, int firstWord, int words) {
    for (int index = plan.exchanges.length - 1; index >= 0; index--) {
      Transposition.Exchange step = plan.exchanges[index];
      Kernels.exchange(rows[step.low()], rows[step.high()], words, step.shift(), step.mask());
      // Every row takes part in exactly one exchange of the narrowest lanes, which is its last.
      if (step.shift() == plan.laneBits) {
        block.put(step.low(), firstWord, words, rows[step.low()]);
        block.put(step.high(), firstWord, words, rows[step.high()]);
      }
    }
  }

  /** The rows of a shuffled block, which can start at any byte and end inside a word. */
  static final class Rows {
    private final ByteBuffer block;
    private final int rowBytes;
    private final @Nullable LongBuffer[] byAlignment = new LongBuffer[Long.BYTES];

    Rows(ByteBuffer block, int rowBytes) {
      this.block = block;
      this.rowBytes = rowBytes;
    }

    private void copy(int row, int firstWord, int words, long[] into) {
      int start = row * rowBytes + firstWord * Long.BYTES;
      int whole = Math.min(words, rowBytes / Long.BYTES - firstWord);
      wordsFrom(start % Long.BYTES).get(start / Long.BYTES, into, 0, whole);
      if (whole < words) {
        into[whole] = partialWord(start + whole * Long.BYTES);
      }
    }

    private void put(int row, int firstWord, int words, long[] from) {
      int start = row * rowBytes + firstWord * Long.BYTES;
      int whole = Math.min(words, rowBytes / Long.BYTES - firstWord);
      if (whole > 0) {
        wordsFrom(start % Long.BYTES).put(start / Long.BYTES, from, 0, whole);
      }
      for (int i = 0; whole < words && i < rowBytes % Long.BYTES; i++) {
        block.put(start + whole * Long.BYTES + i, (byte) (from[whole] >>> (Byte.SIZE * i)));
      }
    }

    private long partialWord(int start) {
      long word = 0;
      for (int i = 0; i < rowBytes % Long.BYTES; i++) {
        word |= (block.get(start + i) & 0xFFL) << (Byte.SIZE * i);
      }
      return word;
    }

    private LongBuffer wordsFrom(int offset) {
      LongBuffer view = byAlignment[offset];
      if (view == null) {
        view =
            block
                .slice(offset, block.limit() - offset)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer();
        byAlignment[offset] = view;
      }
      return view;
    }
  }
}
