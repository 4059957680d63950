package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.astro.internal.abacus.BitField.Whole;
import io.github.asdf4j.astro.internal.abacus.BitField.Within;
import io.github.asdf4j.internal.text.Faults;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A column of an AbacusAurora product.
 *
 * @param unit empty for none
 * @param defined the rows that have it; null for all
 */
record AuroraColumn(
    String name,
    BitField field,
    String unit,
    String description,
    @Nullable Within defined,
    Elsewhere elsewhere) {
  private static final int RUN_ROWS = 1024;

  /** As {@link BitField#unpack}. */
  private interface Step {
    void unpack(int[] words, int stride, int rows, int[] into);
  }

  /** What the other rows hold. Beneath a mask are the values that abacusutils gives. */
  enum Elsewhere {
    ZERO,
    MASKED_ZERO,
    MASKED_BITS
  }

  AuroraColumn(String name, BitField field, String unit, String description) {
    this(name, field, unit, description, null, Elsewhere.ZERO);
  }

  AuroraColumn only(Within rows) {
    return only(rows, Elsewhere.MASKED_ZERO);
  }

  AuroraColumn only(Within rows, Elsewhere others) {
    return new AuroraColumn(name, field, unit, description, rows, others);
  }

  Recipe values(DataFile file, Stored packed) {
    int width = field.width();
    boolean mayOverflow =
        field instanceof Whole whole && whole.kind() == Kind.INT32 && whole.count() == Integer.SIZE;
    return recipe(
        field.kind(),
        packed,
        (words, stride, rows, into) -> {
          field.unpack(words, stride, rows, into);
          if (defined != null && elsewhere != Elsewhere.MASKED_BITS) {
            int[] present = new int[rows];
            defined.unpack(words, stride, rows, present);
            for (int axis = 0; axis < width; axis++) {
              for (int i = 0; i < rows; i++) {
                into[i * width + axis] *= present[i];
              }
            }
          }
          for (int i = 0; mayOverflow && i < rows; i++) {
            if (into[i] < 0) {
              String count = Integer.toUnsignedString(into[i]);
              throw Faults.with(
                  Faults.at(
                      new UnsupportedFeatureException(
                          "a row's " + name + " is " + count + ", which no int32 holds"),
                      file.path().toString(),
                      ""),
                  Remedy.CHOOSE_COLUMNS);
            }
          }
        });
  }

  Optional<Recipe> mask(Stored packed) {
    if (defined == null || elsewhere == Elsewhere.ZERO) {
      return Optional.empty();
    }
    Within own = defined;
    int width = field.width();
    Step step =
        (words, stride, rows, into) -> {
          own.unpack(words, stride, rows, into);
          // Backwards, so that no flag is overwritten before it is spread over its row.
          for (int i = rows - 1; i >= 0; i--) {
            Arrays.fill(into, i * width, (i + 1) * width, into[i] ^ 1);
          }
        };
    return Optional.of(recipe(Kind.BOOL8, packed, step));
  }

  /** Works on a few rows at a time, in arrays that stay in the processor's cache. */
  private Recipe recipe(Kind kind, Stored packed, Step step) {
    Stored output = new Stored(name, kind, field.width());
    int size = Datatype.of(kind).size();
    int stride = packed.rowBytes() / Integer.BYTES;
    int ints = field.width() * Math.max(1, size / Integer.BYTES);
    Recipe.Rule rule =
        (batch, into) -> {
          IntBuffer all = batch.bytes(packed).asIntBuffer();
          int most = Math.min(RUN_ROWS, batch.count());
          int[] words = new int[most * stride];
          int[] values = new int[most * ints];
          while (all.hasRemaining()) {
            int rows = Math.min(most, all.remaining() / stride);
            all.get(words, 0, rows * stride);
            step.unpack(words, stride, rows, values);
            append(values, rows * ints, Math.min(size, Integer.BYTES), into);
          }
        };
    return Recipe.of(output, unit, description, List.of(packed), rule);
  }

  /** Appends the lowest 1, 2 or 4 bytes of each of some values. */
  private static void append(int[] values, int count, int size, ByteBuffer into) {
    if (size == Integer.BYTES) {
      into.asIntBuffer().put(values, 0, count);
      into.position(into.position() + count * size);
      return;
    }
    byte[] narrow = new byte[count * size];
    for (int place = 0; place < size; place++) {
      for (int i = 0; i < count; i++) {
        narrow[i * size + place] = (byte) (values[i] >> (Byte.SIZE * place));
      }
    }
    into.put(narrow);
  }
}
