package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A dtype as NumPy prints it, such as {@code <f8} or {@code [('a', '<i4'), ('b', '?')]}. */
public final class NumpyDtype {
  private static final String OPAQUE = "\\|?V[0-9]{1,9}";

  private NumpyDtype() {}

  /** The text for little-endian elements. */
  public static String text(Datatype datatype) {
    String descr = NpyHeader.descr(datatype);
    return datatype.kind() == Datatype.Kind.RECORD ? descr : descr.substring(1, descr.length() - 1);
  }

  /**
   * Views C-order items as an array. Items that the dtype does not describe, because it is empty,
   * opaque or of another size, become one more axis of bytes.
   */
  public static NdArray view(Origin origin, String dtype, int itemSize, long[] shape) {
    try {
      NpyElement element =
          dtype.isEmpty() || dtype.matches(OPAQUE) ? null : NpyElement.of(descr(parse(dtype)));
      if (element != null && (element.size() == itemSize || NpyElement.count(shape) == 0)) {
        return NpyReader.array(origin, element, shape, false);
      }
      long[] wider = Arrays.copyOf(shape, shape.length + 1);
      wider[shape.length] = itemSize;
      return NpyReader.array(origin, NpyElement.of("|u1"), wider, false);
    } catch (ArithmeticException | IllegalArgumentException e) {
      throw new DamagedFileException("the dtype and shape are impossible: " + e.getMessage(), e);
    }
  }

  private static Object parse(String dtype) {
    try {
      return dtype.startsWith("[") || dtype.startsWith("{") ? PythonLiteral.parse(dtype) : dtype;
    } catch (DamagedFileException e) {
      throw malformed(e);
    }
  }

  private static DamagedFileException malformed(@Nullable Throwable cause) {
    return new DamagedFileException("the dtype is malformed", cause);
  }

  /** Respells a printed dtype as a {@code .npy} header would. */
  private static Object descr(Object printed) {
    if (printed instanceof Map<?, ?> record) {
      return withGaps(record);
    } else if (printed instanceof List<?> fields) {
      List<Object> respelled = new ArrayList<>();
      for (Object field : fields) {
        if (!(field instanceof List<?> parts) || parts.size() < 2) {
          throw malformed(null);
        }
        respelled.add(field(parts));
      }
      return respelled;
    }
    return printed.equals("?") ? "|b1" : printed;
  }

  /** A name, a format and perhaps a shape. An opaque format becomes a last axis of bytes. */
  private static List<Object> field(List<?> parts) {
    List<Object> field = new ArrayList<>(parts);
    if (field.get(1) instanceof String format && format.matches(OPAQUE)) {
      List<Object> shape = new ArrayList<>();
      if (field.size() > 2 && field.get(2) instanceof List<?> outer) {
        shape.addAll(outer);
      }
      shape.add(Long.valueOf(format.substring(format.indexOf('V') + 1)));
      return List.of(field.get(0), "|u1", shape);
    }
    field.set(1, descr(field.get(1)));
    return field;
  }

  /** A record with padding prints as a dictionary of names, formats and offsets. */
  private static List<Object> withGaps(Map<?, ?> record) {
    if (!(record.get("names") instanceof List<?> names
        && record.get("formats") instanceof List<?> formats
        && record.get("offsets") instanceof List<?> offsets
        && formats.size() == names.size()
        && offsets.size() == names.size())) {
      throw malformed(null);
    }
    List<Object> fields = new ArrayList<>();
    long end = 0;
    for (int i = 0; i < names.size(); i++) {
      end = skipTo(offsets.get(i), end, fields);
      List<Object> field =
          formats.get(i) instanceof List<?> pair && hasShape(pair)
              ? field(List.of(names.get(i), pair.get(0), pair.get(1)))
              : field(List.of(names.get(i), formats.get(i)));
      fields.add(field);
      end += NpyElement.of(List.of(field)).size();
    }
    skipTo(record.get("itemsize"), end, fields);
    return fields;
  }

  private static boolean hasShape(List<?> format) {
    return format.size() == 2
        && format.get(1) instanceof List<?> shape
        && shape.stream().allMatch(Long.class::isInstance);
  }

  private static long skipTo(@Nullable Object offset, long end, List<Object> fields) {
    if (!(offset instanceof Long start)) {
      throw malformed(null);
    } else if (start < end) {
      throw new UnsupportedFeatureException("the dtype's fields overlap or are out of order");
    }
    fields.add(List.of("", "|V" + (start - end)));
    return start;
  }
}
