package io.github.asdf4j.internal.array;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.io.MemorySource;
import io.github.asdf4j.internal.pieces.ProducedPieces;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Arrays whose values the caller supplies: in Java arrays, in a buffer, or from a producer. */
public final class JavaArrays {
  private JavaArrays() {}

  /** Copies elements of a Java array to the start of a buffer. */
  public interface Copier {
    void copy(int first, int count, ByteBuffer into);
  }

  public static StridedArray of(Kind kind, int length, long[] shape, Copier copier) {
    Datatype datatype = Datatype.of(kind);
    int size = datatype.size();
    ByteSource bytes =
        new MemorySource() {
          @Override
          public String name() {
            return "a Java array";
          }

          @Override
          public long size() {
            return (long) length * size;
          }

          @Override
          public void read(long offset, ByteBuffer into) {
            int wanted = into.remaining();
            int skipped = (int) (offset % size);
            int count = (skipped + wanted + size - 1) / size;
            boolean whole = skipped == 0 && wanted % size == 0;
            ByteBuffer elements = whole ? into.slice() : ByteBuffer.allocate(count * size);
            copier.copy((int) (offset / size), count, elements.order(ByteOrder.LITTLE_ENDIAN));
            if (whole) {
              into.position(into.limit());
            } else {
              into.put(elements.array(), skipped, wanted);
            }
          }
        };
    return over(Pieces.plain(bytes), datatype, shape.length == 0 ? new long[] {length} : shape);
  }

  public static StridedArray ofBooleans(boolean[] values, long[] shape) {
    return of(
        Kind.BOOL8,
        values.length,
        shape,
        (first, count, into) -> {
          for (int i = 0; i < count; i++) {
            into.put(i, (byte) (values[first + i] ? 1 : 0));
          }
        });
  }

  public static StridedArray ofStrings(String[] values, long[] shape) {
    int width =
        Arrays.stream(values)
            .mapToInt(text -> text.codePointCount(0, text.length()))
            .max()
            .orElse(0);
    Datatype datatype = Datatype.string(Kind.UCS4, Math.max(1, width));
    ByteBuffer bytes =
        Memory.allocate((long) values.length * datatype.size(), ByteBuffer::allocate);
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    for (String text : values) {
      if (text.endsWith("\0")) {
        throw new IllegalArgumentException(
            "a string in an array cannot end in NUL, which is its padding");
      }
      Elements.put(text, datatype, bytes);
    }
    return ofBuffer(datatype, bytes.flip(), shape.length == 0 ? new long[] {values.length} : shape);
  }

  public static StridedArray ofBuffer(Datatype datatype, ByteBuffer bytes, long[] shape) {
    return over(Pieces.plain(ByteSource.of("a buffer", bytes)), datatype, shape);
  }

  public static StridedArray produced(Datatype datatype, long[] shape, NdArray.Producer producer) {
    return over(
        new ProducedPieces(byteSize(datatype, shape), datatype.size(), producer), datatype, shape);
  }

  private static long byteSize(Datatype datatype, long[] shape) {
    if (Arrays.stream(shape).anyMatch(length -> length < 0)) {
      throw new IllegalArgumentException(
          "the shape " + Arrays.toString(shape) + " has a negative length");
    }
    return Arrays.stream(shape).reduce(datatype.size(), Math::multiplyExact);
  }

  private static StridedArray over(Pieces pieces, Datatype datatype, long[] shape) {
    if (byteSize(datatype, shape) != pieces.grid().size()) {
      throw new IllegalArgumentException(
          "the shape "
              + Arrays.toString(shape)
              + " does not fit "
              + pieces.grid().size() / Math.max(1, datatype.size())
              + " "
              + datatype
              + " values");
    }
    return StridedArray.packed(
        new Origin(() -> pieces, "", ReadOptions.defaults()), datatype, shape.clone());
  }
}
