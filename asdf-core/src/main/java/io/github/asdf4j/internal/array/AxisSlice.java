package io.github.asdf4j.internal.array;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Slice;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A choice along one axis, and the parser of NumPy's notation for it. */
public final class AxisSlice implements Slice {
  public static final AxisSlice ALL = new AxisSlice(null, null, 1, false);

  private final @Nullable Long start;
  private final @Nullable Long end;
  private final long step;
  private final boolean index;

  private AxisSlice(@Nullable Long start, @Nullable Long end, long step, boolean index) {
    if (step == 0) {
      throw new IllegalArgumentException("the step of a slice cannot be 0");
    }
    this.start = start;
    this.end = end;
    this.step = Math.max(step, -Long.MAX_VALUE);
    this.index = index;
  }

  public static AxisSlice index(long index) {
    return new AxisSlice(index, null, 1, true);
  }

  public static AxisSlice range(long start, long end) {
    return new AxisSlice(start, end, 1, false);
  }

  static List<AxisSlice> parse(String text, int rank) {
    String bare = text.strip();
    if (bare.startsWith("[") && bare.endsWith("]")) {
      bare = bare.substring(1, bare.length() - 1).strip();
    }
    bare = bare.endsWith(",") ? bare.substring(0, bare.length() - 1) : bare;
    List<AxisSlice> slices = new ArrayList<>();
    String[] parts = bare.isEmpty() ? new String[0] : bare.split(",", -1);
    boolean expanded = false;
    for (String part : parts) {
      if (part.strip().equals("...") && !expanded) {
        expanded = true;
        slices.addAll(Collections.nCopies(Math.max(0, rank - parts.length + 1), ALL));
      } else {
        slices.add(parseAxis(part, text));
      }
    }
    return slices;
  }

  private static AxisSlice parseAxis(String part, String whole) {
    String[] numbers = part.split(":", -1);
    try {
      if (numbers.length == 1) {
        return index(Long.parseLong(part.strip()));
      } else if (numbers.length <= 3) {
        Long step = numbers.length == 3 ? number(numbers[2]) : null;
        return new AxisSlice(
            number(numbers[0]), number(numbers[1]), step == null ? 1 : step, false);
      }
    } catch (NumberFormatException e) {
      throw notASlice(whole);
    }
    throw notASlice(whole);
  }

  private static IllegalArgumentException notASlice(String text) {
    return new IllegalArgumentException(
        "'"
            + text
            + "' is not a slice; give an index or start:end:step for each axis, as in 10:20,::2,5");
  }

  private static @Nullable Long number(String text) {
    return text.isBlank() ? null : Long.valueOf(text.strip());
  }

  @Override
  public Slice step(long step) {
    if (index) {
      throw new IllegalArgumentException("a single index has no step");
    }
    return new AxisSlice(start, end, step, false);
  }

  long step() {
    return step;
  }

  boolean isIndex() {
    return index;
  }

  long first(long length, int axis) {
    if (index && start != null) {
      if (start < -length || start >= length) {
        throw new MismatchException(
            "index " + start + " is outside axis " + axis + ", which has length " + length);
      }
      return start < 0 ? start + length : start;
    }
    return count(length) == 0 ? 0 : from(length);
  }

  long count(long length) {
    long stop = end == null ? (step > 0 ? length : -1) : clip(end, length);
    long distance = step > 0 ? stop - from(length) : from(length) - stop;
    return distance <= 0 ? 0 : (distance - 1) / Math.abs(step) + 1;
  }

  private long from(long length) {
    return start == null ? (step > 0 ? 0 : length - 1) : clip(start, length);
  }

  private long clip(long place, long length) {
    long counted = place < 0 ? place + length : place;
    return step > 0
        ? Math.max(0, Math.min(counted, length))
        : Math.max(-1, Math.min(counted, length - 1));
  }
}
