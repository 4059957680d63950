package io.github.asdf4j.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BaseFixedWidthVector;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;

/** Copies one vector of one batch into a column, going down through dictionaries and lists. */
final class ColumnCopy {
  private final String name;
  private final Map<String, Integer> listLengths;
  private final Map<String, String> pairs = new HashMap<>();
  private long[] shape;
  private boolean nullable;
  private boolean lacksZone;

  /** For each element, its index in the vector at hand, or -1 if it is null. */
  private int[] at;

  ColumnCopy(String name, int rows, Map<String, Integer> listLengths) {
    this.name = name;
    this.listLengths = listLengths;
    this.shape = new long[] {rows};
    this.at = IntStream.range(0, rows).toArray();
  }

  Column read(FieldVector vector, DictionaryProvider dictionaries) {
    // Parquet needs the mask from the first batch on, so a nullable field always has one.
    nullable |= vector.getField().isNullable();
    pairs.putAll(vector.getField().getMetadata());
    at = present(vector);
    DictionaryEncoding encoding = vector.getField().getDictionary();
    if (encoding != null) {
      Dictionary dictionary = dictionaries.lookup(encoding.getId());
      if (dictionary == null || !(vector instanceof BaseIntVector codes)) {
        throw refusal("its dictionary was not given");
      }
      FieldVector words = dictionary.getVector();
      Arrays.setAll(at, i -> at[i] < 0 ? -1 : index(words, codes.getValueAsLong(at[i])));
      return read(words, dictionaries);
    } else if (vector instanceof LargeListVector lists) {
      enter(vector, lists::getElementStartIndex, lists::getElementEndIndex);
    } else if (vector instanceof BaseListVector lists && isPlainList(vector)) {
      enter(vector, lists::getElementStartIndex, lists::getElementEndIndex);
    } else {
      return Schemas.describe(masked(leaf(vector)), pairs);
    }
    return read(vector.getChildrenFromFields().get(0), dictionaries);
  }

  /** Whether the times that were read had no zone and no scale, and were taken for UTC. */
  boolean lacksZone() {
    return lacksZone;
  }

  private static boolean isPlainList(FieldVector vector) {
    return vector instanceof FixedSizeListVector || vector.getMinorType() == MinorType.LIST;
  }

  private void enter(FieldVector lists, IntToLongFunction start, IntToLongFunction end) {
    String axis = shape.length + " " + name;
    if (lists instanceof FixedSizeListVector fixed) {
      listLengths.put(axis, fixed.getListSize());
    }
    for (int list : Arrays.stream(at).filter(i -> i >= 0).toArray()) {
      int own = Math.toIntExact(end.applyAsLong(list) - start.applyAsLong(list));
      int known = listLengths.computeIfAbsent(axis, first -> own);
      if (known != own) {
        throw refusal("it has lists of " + known + " and of " + own + " elements");
      }
    }
    int length = listLengths.getOrDefault(axis, 0);
    if (length == 0 && Arrays.stream(at).anyMatch(i -> i < 0)) {
      throw refusal("it has a null list, and so far none with elements; give the lists a size");
    }
    FieldVector items = lists.getChildrenFromFields().get(0);
    int[] inner = new int[Math.multiplyExact(at.length, length)];
    for (int i = 0; i < inner.length; i++) {
      int list = at[i / length];
      inner[i] = list < 0 ? -1 : index(items, start.applyAsLong(list) + i % length);
    }
    at = inner;
    shape = Arrays.copyOf(shape, shape.length + 1);
    shape[shape.length - 1] = length;
  }

  private int[] present(FieldVector vector) {
    return Arrays.stream(at).map(i -> i < 0 || vector.isNull(index(vector, i)) ? -1 : i).toArray();
  }

  private int index(FieldVector vector, long index) {
    if (index < 0 || index >= vector.getValueCount()) {
      throw refusal("it needs value " + index + " of a vector of " + vector.getValueCount());
    }
    return (int) index;
  }

  private Column masked(Column column) {
    boolean[] missing = new boolean[at.length];
    for (int i = 0; i < at.length; i++) {
      missing[i] = at[i] < 0;
      nullable |= missing[i];
    }
    NdArray values = column.values();
    return nullable ? column.withValues(values.withMask(NdArray.of(missing, shape))) : column;
  }

  private Column leaf(FieldVector vector) {
    ArrowType type = vector.getField().getType();
    if (type instanceof ArrowType.Timestamp time) {
      String scale = time.getTimezone() == null ? pairs.get(Schemas.TIME_SCALE) : null;
      lacksZone = time.getTimezone() == null && scale == null;
      long nanos =
          switch (time.getUnit()) {
            case SECOND -> 1_000_000_000;
            case MILLISECOND -> 1_000_000;
            case MICROSECOND -> 1000;
            case NANOSECOND -> 1;
          };
      return times(vector, nanos).withTimeScale(scale == null ? "utc" : scale);
    } else if (type instanceof ArrowType.Date date) {
      lacksZone = true;
      long nanos = date.getUnit() == DateUnit.DAY ? 86_400_000_000_000L : 1_000_000;
      return times(vector, nanos).withTimeScale("utc");
    }
    return Column.of(
        name,
        switch (type.getTypeID()) {
          case Int -> numbers(((ArrowType.Int) type).getIsSigned() ? "INT" : "UINT", vector);
          case FloatingPoint -> numbers("FLOAT", vector);
          case Utf8, LargeUtf8, Utf8View -> text((VariableWidthFieldVector) vector);
          case Struct -> complex(vector.getChildrenFromFields());
          case Bool -> {
            byte[] flags = new byte[at.length];
            for (int i = 0; i < at.length; i++) {
              flags[i] = (byte) (at[i] < 0 ? 0 : ((BitVector) vector).get(at[i]));
            }
            yield NdArray.of(Datatype.of(Kind.BOOL8), ByteBuffer.wrap(flags), shape);
          }
          default -> throw refusal("ASDF has no datatype for " + type + "; cast or drop it");
        });
  }

  /** Interleaves the values of some vectors. Of a lone one, it copies each run at once. */
  private NdArray numbers(String family, FieldVector... parts) {
    int size = ((BaseFixedWidthVector) parts[0]).getTypeWidth();
    byte[] bytes = new byte[Math.multiplyExact(at.length, size * parts.length)];
    for (int from = 0, to = 1; from < at.length; from = to++) {
      while (parts.length == 1 && at[from] >= 0 && to < at.length && at[to] == at[to - 1] + 1) {
        to++;
      }
      for (int part = 0; part < parts.length && at[from] >= 0; part++) {
        int into = (from * parts.length + part) * size;
        long first = (long) at[from] * size;
        parts[part].getDataBuffer().getBytes(first, bytes, into, (to - from) * size);
      }
    }
    Kind kind = Kind.valueOf(family + size * parts.length * Byte.SIZE);
    return NdArray.of(Datatype.of(kind), ByteBuffer.wrap(bytes), shape);
  }

  private NdArray complex(List<FieldVector> parts) {
    if (!parts.stream().map(FieldVector::getName).toList().equals(Schemas.COMPLEX_PARTS)
        || !List.of(MinorType.FLOAT4, MinorType.FLOAT8).contains(parts.get(0).getMinorType())
        || parts.get(0).getMinorType() != parts.get(1).getMinorType()) {
      throw refusal("it is a struct; select its fields");
    } else if (parts.stream().anyMatch(part -> !Arrays.equals(at, present(part)))) {
      throw refusal("a complex number lacks one of its parts");
    }
    return numbers("COMPLEX", parts.get(0), parts.get(1));
  }

  private NdArray text(VariableWidthFieldVector vector) {
    String[] strings = new String[at.length];
    for (int i = 0; i < at.length; i++) {
      byte[] bytes = at[i] < 0 ? new byte[0] : vector.get(at[i]);
      strings[i] = new String(bytes, UTF_8);
      if (strings[i].endsWith("\0") || !Arrays.equals(bytes, strings[i].getBytes(UTF_8))) {
        throw refusal("it has text that is not UTF-8, or ends in NUL, which is ASDF's padding");
      }
    }
    return NdArray.of(strings, shape);
  }

  private Column times(FieldVector vector, long nanosPerTick) {
    long[] ticks = numbers("INT", vector).readLongs();
    long factor = Math.max(1, nanosPerTick / 1000);
    long divisor = nanosPerTick == 1 ? 1000 : 1;
    if (Arrays.stream(ticks).anyMatch(n -> n % divisor != 0 || n * factor / factor != n)) {
      throw refusal("it has a time that 64 bits of microseconds cannot hold; cast it to text");
    }
    Arrays.setAll(ticks, i -> ticks[i] * factor / divisor);
    return Column.of(name, NdArray.of(ticks, shape));
  }

  private MismatchException refusal(String reason) {
    return new MismatchException("the column '" + name + "' cannot be written: " + reason);
  }
}
