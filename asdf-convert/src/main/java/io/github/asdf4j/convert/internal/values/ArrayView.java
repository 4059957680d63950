package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.Complex;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.compression.internal.zarr.ZarrTimes;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.internal.tree.WcsParts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked to see of an array.
 *
 * @param slice a slice in NumPy's notation
 * @param fill the text of a value to put where one is missing
 * @param unmasked whether to give the stored values under a mask
 * @param spared the pointers of world coordinates, whose arrays are left as they are
 */
public record ArrayView(
    @Nullable String slice, @Nullable String fill, boolean unmasked, Set<String> spared) {
  public static final ArrayView PLAIN = new ArrayView(null, null, false);
  public static final String MASK_REMEDY =
      "give --fill VALUE to replace the missing values, or --unmasked to keep what is stored under the mask";

  private static final int RUN = 1 << 20;

  public ArrayView(@Nullable String slice, @Nullable String fill, boolean unmasked) {
    this(slice, fill, unmasked, Set.of());
  }

  /** This view, but for the world coordinates and transforms at or below some nodes. */
  public ArrayView sparingCoordinates(List<Located> nodes) {
    if (isPlain()) {
      return this;
    }
    Set<String> parts = new HashSet<>();
    for (Located at : nodes) {
      at.node()
          .walk(
              (path, node) -> {
                if (WcsParts.isPart(node)) {
                  parts.add(at.pointer() + path);
                  return false;
                }
                return !node.isArray();
              });
    }
    return new ArrayView(slice, fill, unmasked, parts);
  }

  /** Whether an array belongs to spared world coordinates. */
  public boolean spares(Located array) {
    String pointer = array.pointer();
    return IntStream.range(0, pointer.length())
        .anyMatch(end -> pointer.charAt(end) == '/' && spared.contains(pointer.substring(0, end)));
  }

  /** Whether arrays are to be left as they are. */
  public boolean isPlain() {
    return slice == null && fill == null && !unmasked;
  }

  /** The view of the array at a node. It keeps its mask unless told otherwise. */
  public NdArray of(Located at) {
    NdArray array = at.node().asArray();
    if (spares(at)) {
      return array;
    } else if (slice != null) {
      array = array.slice(slice);
    }
    if (unmasked) {
      return array.unmasked();
    }
    return fill != null && array.hasMask()
        ? array.filled(parse(fill, array.datatype(), at))
        : array;
  }

  /** The view for an output that cannot mark values as missing. */
  public NdArray withoutMask(Located at, Losses losses) {
    NdArray array = of(at);
    if (array.hasMask() && (!ZarrTimes.masksOnlyNaT(array) || hidesAny(array))) {
      losses.alter(
          at.place() + ": the array has a mask, which this output cannot hold", MASK_REMEDY);
    }
    return array.unmasked();
  }

  private static boolean hidesAny(NdArray array) {
    NdArray mask = array.mask();
    for (long start = 0; start < mask.size(); start += RUN) {
      boolean[] run = new boolean[(int) Math.min(RUN, mask.size() - start)];
      mask.read(start, run);
      if (!Arrays.equals(run, new boolean[run.length])) {
        return true;
      }
    }
    return false;
  }

  /** A table with its masks as the view has them. The slice is left to the caller. */
  public Table of(Table given, String file) {
    Table table = given.unrounded();
    ArrayView masks = new ArrayView(null, fill, unmasked);
    if (masks.isPlain()) {
      return table;
    }
    return Table.of(
        table.columns().stream().map(column -> masks.of(column, file)).toList(), table.metadata());
  }

  private Column of(Column column, String file) {
    Located at = new Located(file, "/" + Pointers.escape(column.name()), Node.of(column.values()));
    Column viewed = Column.of(column.name(), of(at)).withMetadata(column.metadata());
    viewed = column.unit().map(viewed::withUnit).orElse(viewed);
    viewed = column.description().map(viewed::withDescription).orElse(viewed);
    return column.timeScale().map(viewed::withTimeScale).orElse(viewed);
  }

  private static Object parse(String text, Datatype type, Located at) {
    try {
      return switch (type.kind()) {
        case ASCII, UCS4 -> text;
        case BOOL8 -> parseBoolean(text);
        case FLOAT16, FLOAT64 -> parseDouble(text);
        case FLOAT32 -> nearestFloat(parseDouble(text));
        case COMPLEX64 -> new Complex(nearestFloat(parseDouble(text)), 0);
        case COMPLEX128 -> new Complex(parseDouble(text), 0);
        case RECORD -> throw new NumberFormatException();
        default -> parseInteger(text);
      };
    } catch (NumberFormatException e) {
      throw at.mismatch("--fill " + text + " is not a value of type " + type);
    }
  }

  private static Number parseInteger(String text) {
    BigInteger value = new BigInteger(text);
    return value.bitLength() < Long.SIZE ? Long.valueOf(value.longValue()) : value;
  }

  private static boolean parseBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new NumberFormatException();
    };
  }

  private static double parseDouble(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf" -> Double.POSITIVE_INFINITY;
      case "-inf" -> Double.NEGATIVE_INFINITY;
      default -> new BigDecimal(text).doubleValue();
    };
  }

  private static double nearestFloat(double value) {
    float nearest = (float) value;
    if (Float.isInfinite(nearest) && Double.isFinite(value)) {
      throw new NumberFormatException();
    }
    return nearest;
  }
}
