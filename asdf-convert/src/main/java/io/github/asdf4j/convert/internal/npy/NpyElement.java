package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.Encoding;
import io.github.asdf4j.internal.array.TypeStrings;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one element lies in a {@code .npy} file.
 *
 * @param encoding the element without its padding
 * @param size its bytes in the file, with the padding
 * @param fields for a record, where each field is
 */
record NpyElement(Encoding encoding, int size, List<Placed> fields) {
  private static final int MAX_AXES = 64;

  /** A run of elements within a record. */
  record Placed(int offset, int count, NpyElement element) {}

  /** Reads a header's {@code descr}. A size that overflows is an {@link ArithmeticException}. */
  static NpyElement of(@Nullable Object descr) {
    if (descr instanceof List<?> fields) {
      return ofFields(fields);
    } else if (descr instanceof String name) {
      return plain(name);
    }
    throw new DamagedFileException("the .npy header has no valid 'descr'");
  }

  private static NpyElement plain(String name) {
    Encoding plain = TypeStrings.parse(name).orElse(null);
    if (plain == null) {
      throw new UnsupportedFeatureException(
          name.matches(".?O.*")
              ? "the array holds pickled Python objects, which are not read"
              : "ASDF has no datatype for NumPy's '" + name + "'");
    }
    return new NpyElement(plain, plain.datatype().size(), List.of());
  }

  private static NpyElement ofFields(List<?> entries) {
    List<Datatype.Field> fields = new ArrayList<>();
    List<Encoding> encodings = new ArrayList<>();
    List<Placed> places = new ArrayList<>();
    int offset = 0;
    for (Object entry : entries) {
      if (!(entry instanceof List<?> parts) || parts.size() < 2 || parts.size() > 3) {
        throw new DamagedFileException("the .npy header has a malformed field: " + entry);
      }
      // A field with a title is named by the pair (title, name).
      String name =
          String.valueOf(
              parts.get(0) instanceof List<?> pair && pair.size() == 2
                  ? pair.get(1)
                  : parts.get(0));
      long[] shape = parts.size() == 3 ? shape(parts.get(2)) : new long[0];
      int count = Math.toIntExact(count(shape));
      int size;
      if (name.isEmpty() && parts.get(1) instanceof String gap && gap.matches("\\|V[0-9]{1,9}")) {
        size = Integer.parseInt(gap.substring(2));
      } else {
        NpyElement element = of(parts.get(1));
        fields.add(new Datatype.Field(name, element.encoding.datatype(), shape));
        encodings.add(element.encoding);
        places.add(new Placed(offset, count, element));
        size = element.size;
      }
      offset = Math.addExact(offset, Math.multiplyExact(count, size));
    }
    return new NpyElement(new Encoding(Datatype.record(fields), false, encodings), offset, places);
  }

  static long[] shape(@Nullable Object tuple) {
    if (tuple instanceof List<?> lengths
        && lengths.size() <= MAX_AXES
        && lengths.stream().allMatch(length -> length instanceof Long n && n >= 0)) {
      return lengths.stream().mapToLong(Long.class::cast).toArray();
    }
    throw new DamagedFileException("the .npy header has a malformed shape: " + tuple);
  }

  static long count(long[] shape) {
    return Arrays.stream(shape).reduce(1, Math::multiplyExact);
  }

  boolean isPadded() {
    return size != encoding.datatype().size();
  }

  /** Appends a run of elements without their padding. */
  void pack(byte[] stored, int start, int count, ByteBuffer into) {
    if (!isPadded()) {
      into.put(stored, start, count * size);
      return;
    }
    for (int i = 0; i < count; i++) {
      for (Placed field : fields) {
        field.element.pack(stored, start + i * size + field.offset, field.count, into);
      }
    }
  }
}
