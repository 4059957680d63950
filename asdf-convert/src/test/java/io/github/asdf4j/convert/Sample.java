package io.github.asdf4j.convert;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/**
 * An array, and the values that it was made from, in C order: {@code BigInteger}s, {@code Double}s,
 * pairs of those, {@code Boolean}s or {@code String}s, and null where one is missing.
 */
record Sample(NdArray array, List<Object> values) {
  static final String KINDS = "io.github.asdf4j.convert.Sample#kinds";

  private static final List<String> WORDS = List.of("M31", "a", "x, \"y\"", "NGC 1275");
  private static final int WORD_LENGTH = 8;
  private static final short[] HALF_BITS = {0x3c00, (short) 0xc100, 0x7bff, 0x0001, 0x3555};
  private static final double[] HALVES = {1, -2.5, 65504, 0x1p-24, 0.333251953125};

  /** Each kind but records, without and with a mask. */
  static Stream<Arguments> kinds() {
    return Stream.of(Kind.values())
        .filter(kind -> kind != Kind.RECORD)
        .flatMap(kind -> Stream.of(Arguments.of(kind, false), Arguments.of(kind, true)));
  }

  /** Values from the whole range of a kind. Integers start with their two extremes. */
  static Sample of(Kind kind, boolean masked, long... shape) {
    Datatype type = kind.isString() ? Datatype.string(kind, WORD_LENGTH) : Datatype.of(kind);
    int count = (int) Arrays.stream(shape).reduce(1, (a, b) -> a * b);
    ByteBuffer bytes = ByteBuffer.allocate(count * type.size()).order(ByteOrder.LITTLE_ENDIAN);
    Random random = new Random(count);
    List<Object> values = new ArrayList<>();
    boolean[] missing = new boolean[count];
    for (int i = 0; i < count; i++) {
      Object value = put(type, i, random, bytes);
      missing[i] = masked && i % 7 == 3;
      values.add(missing[i] ? null : value);
    }
    NdArray array = NdArray.of(type, bytes.flip(), shape);
    return new Sample(masked ? array.withMask(NdArray.of(missing, shape)) : array, values);
  }

  private static Object put(Datatype type, int index, Random random, ByteBuffer bytes) {
    return switch (type.kind()) {
      case BOOL8 -> {
        int value = random.nextBoolean() ? 1 + index % 2 : 0;
        bytes.put((byte) value);
        yield value != 0;
      }
      case ASCII, UCS4 -> {
        String word = WORDS.get(random.nextInt(WORDS.size()));
        Charset charset =
            type.kind() == Kind.UCS4 ? Charset.forName("UTF-32LE") : StandardCharsets.US_ASCII;
        bytes.put(Arrays.copyOf(word.getBytes(charset), type.size()));
        yield word;
      }
      case FLOAT16 -> {
        bytes.putShort(HALF_BITS[index % HALVES.length]);
        yield HALVES[index % HALVES.length];
      }
      case FLOAT32, FLOAT64 -> putFloat(type.size(), random, bytes);
      case COMPLEX64, COMPLEX128 ->
          List.of(
              putFloat(type.size() / 2, random, bytes), putFloat(type.size() / 2, random, bytes));
      default -> putInteger(type, index, random, bytes);
    };
  }

  private static double putFloat(int size, Random random, ByteBuffer bytes) {
    double value = Math.scalb(random.nextGaussian(), random.nextInt(100) - 50);
    if (size == Float.BYTES) {
      bytes.putFloat((float) value);
      return (float) value;
    }
    bytes.putDouble(value);
    return value;
  }

  private static BigInteger putInteger(Datatype type, int index, Random random, ByteBuffer bytes) {
    int bits = Byte.SIZE * type.size();
    BigInteger range = BigInteger.ONE.shiftLeft(bits);
    BigInteger least = type.kind().isUnsigned() ? BigInteger.ZERO : range.shiftRight(1).negate();
    BigInteger value =
        least.add(index < 2 ? BigInteger.valueOf(-index).mod(range) : new BigInteger(bits, random));
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      bytes.put(value.shiftRight(shift).byteValue());
    }
    return value;
  }

  /** A number from a reader, in the form that a sample has. Anything else stays as it is. */
  static Object plain(Object value) {
    if (value instanceof Float || value instanceof Double) {
      return ((Number) value).doubleValue();
    }
    return value instanceof Number ? new BigInteger(value.toString()) : value;
  }

  static Table table(Column... columns) {
    return Table.of(List.of(columns), Node.of(Map.of()));
  }

  /** Writes a table whose second column, {@code v}, is this sample. The first counts the rows. */
  Path export(Path target) {
    int[] rows = new int[(int) array.shape()[0]];
    Arrays.setAll(rows, row -> row);
    Export.defaults().write(table(Column.of("i", NdArray.of(rows)), Column.of("v", array)), target);
    return target;
  }
}
