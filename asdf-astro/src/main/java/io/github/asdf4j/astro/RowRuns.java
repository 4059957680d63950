package io.github.asdf4j.astro;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.pieces.PieceCache;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some rows out of a range, which it copies from any array into memory. */
final class RowRuns {
  static final RowRuns NONE = new RowRuns(0, 0, null, null);

  /** A read of its own costs about as much as passing over this many rows. */
  private static final int MAX_GAP_ROWS = 1024;

  private final long first;
  private final int span;
  private final int @Nullable [] picked;
  private final @Nullable PieceCache cache;

  /** Takes the rows at some ascending places within a range, or with null all of them. */
  RowRuns(long first, int span, int @Nullable [] picked, @Nullable PieceCache cache) {
    this.first = first;
    this.span = span;
    this.picked = picked;
    this.cache = cache;
  }

  static long rowBytes(NdArray array) {
    return rowElements(array) * array.datatype().size();
  }

  private static long rowElements(NdArray array) {
    long[] shape = array.shape();
    long elements = 1;
    for (int axis = 1; axis < shape.length; axis++) {
      elements *= shape[axis];
    }
    return elements;
  }

  static int threads(NdArray array) {
    return ((StridedArray) array).origin().options().threads();
  }

  int size() {
    return picked == null ? span : picked.length;
  }

  RowRuns keeping(boolean[] kept) {
    int[] places = new int[span];
    int count = 0;
    for (int row = 0; row < span; row++) {
      places[count] = row;
      count += kept[row] ? 1 : 0;
      if (count == span) {
        return this;
      }
    }
    return new RowRuns(first, span, Arrays.copyOf(places, count), cache);
  }

  /** The same rows, of an array that holds just the range. */
  RowRuns fromZero() {
    return new RowRuns(0, span, picked, null);
  }

  /** The only row of an array, once for each of these rows. */
  NdArray repeat(NdArray row) {
    return new RowRuns(0, 1, new int[size()], null).read(row);
  }

  NdArray read(NdArray array) {
    // A mask may be worked out from the values, which the cache then has.
    NdArray mask = array.hasMask() ? copy(array.mask()) : null;
    NdArray values = copy(array.unmasked());
    return mask == null ? values : values.withMask(mask);
  }

  private NdArray copy(NdArray array) {
    Datatype type = array.datatype();
    ByteBuffer bytes = allocate(size() * rowBytes(array));
    if (span > 0 && rowBytes(array) > 0) {
      if (cache == null) {
        fill(array, bytes);
      } else {
        cache.during(() -> fill(array, bytes));
      }
    }
    long[] shape = array.shape();
    shape[0] = size();
    return NdArray.of(type, bytes.clear(), shape);
  }

  private static ByteBuffer allocate(long size) {
    return Memory.allocate(size, ByteBuffer::allocate).order(ByteOrder.LITTLE_ENDIAN);
  }

  private void fill(NdArray array, ByteBuffer into) {
    if (picked == null) {
      array.read(first * rowElements(array), into);
      return;
    }
    long gap = ((StridedArray) array).rowsWorthSkipping();
    if (gap == Long.MAX_VALUE) {
      gather(array, 0, span, picked, 0, picked.length, into);
      return;
    }
    for (int from = 0, to = 1; from < picked.length; from = to++) {
      while (to < picked.length && picked[to] - picked[to - 1] <= Math.min(gap, MAX_GAP_ROWS)) {
        to++;
      }
      gather(array, picked[from], picked[to - 1] + 1, picked, from, to, into);
    }
  }

  /** Reads the rows from {@code low} up to {@code high}, and appends some of them. */
  private void gather(
      NdArray array, int low, int high, int[] rows, int from, int to, ByteBuffer into) {
    int size = (int) rowBytes(array);
    ByteBuffer run = allocate((long) (high - low) * size);
    array.read((first + low) * rowElements(array), run);
    for (int i = from; i < to; i++) {
      int at = (rows[i] - low) * size;
      switch (size) {
        case Integer.BYTES -> into.putInt(run.getInt(at));
        case Long.BYTES -> into.putLong(run.getLong(at));
        default -> into.put(run.array(), run.arrayOffset() + at, size);
      }
    }
  }
}
