package io.github.asdf4j.internal.array;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.pieces.Target;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes the caller's value over the missing elements of a destination. */
final class Filler {
  private final Target target;
  private final ByteBuffer value;

  Filler(Object fill, Datatype source, Destination destination, Object into, int base) {
    Datatype type = destination.fillType(source, fill);
    value = Memory.allocate(type.size(), ByteBuffer::allocate).order(ByteOrder.LITTLE_ENDIAN);
    // A record has no single value, but all zeros is a natural one.
    boolean zeroRecord =
        type.kind() == Datatype.Kind.RECORD
            && fill instanceof Number number
            && number.doubleValue() == 0;
    if (!zeroRecord && !Elements.put(fill, type, value)) {
      throw new MismatchException("the fill value " + fill + " does not fit in " + type);
    }
    target = destination.target(into, base, Encoding.of(type, false));
  }

  /**
   * Fills the first {@code count} elements where {@code missing}, from {@code from} on, is true.
   */
  void apply(boolean[] missing, int from, int count) {
    for (int i = 0; i < count; i++) {
      if (missing[from + i]) {
        target.put(value, 0, 0, 1, i, 1);
      }
    }
  }
}
