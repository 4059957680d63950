package io.github.asdf4j.astro;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.internal.rows.RowPieces;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Some rows out of a range, which it copies from any array into memory. */
final class RowRuns {
  static final RowRuns NONE = new RowRuns(0, 0, null, null);

  /** A read of its own costs about as much as passing over this many rows. */
  private static final int MAX_GAP_ROWS = 1024;

  private final long first;
  private final int span;
  private final int @Nullable [] picked;
  private final @Nullable BatchMemory memory;

  /** Takes the rows at some ascending places within a range, or with null all of them. */
  RowRuns(long first, int span, int @Nullable [] picked, @Nullable BatchMemory memory) {
    this.first = first;
    this.span = span;
    this.picked = picked;
    this.memory = memory;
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

  /** Those of these rows whose flags are set. */
  RowRuns keeping(boolean[] kept) {
    int count = 0;
    for (boolean one : kept) {
      count += one ? 1 : 0;
    }
    if (count == size()) {
      return this;
    }
    int[] places = new int[count];
    for (int row = 0, at = 0; at < count; row++) {
      places[at] = picked == null ? row : picked[row];
      at += kept[row] ? 1 : 0;
    }
    return new RowRuns(first, span, places, memory);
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
    long size = size() * rowBytes(array);
    ByteBuffer bytes =
        memory == null ? allocate(size) : memory.take(size).order(ByteOrder.LITTLE_ENDIAN);
    if (span > 0 && rowBytes(array) > 0) {
      if (memory == null) {
        fill(array, bytes);
      } else {
        memory.cache().during(() -> fill(array, bytes));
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
    RowPieces computed = picked.length == 0 ? null : RowPieces.of(array).orElse(null);
    if (computed != null) {
      long[] shape = array.shape();
      shape[0] = picked.length;
      Origin origin = ((StridedArray) array).origin();
      Pieces fewer = computed.picking(first, picked);
      StridedArray.packed(Origin.of(fewer, origin.options()), array.datatype(), shape)
          .read(0, into);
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
