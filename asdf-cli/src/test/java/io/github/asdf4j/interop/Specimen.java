package io.github.asdf4j.interop;

import io.github.asdf4j.Complex;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Field;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A tree of everything that we write. {@code specimen.py} builds the same one in Python. */
final class Specimen {
  static final String HISTORY = "Made up: é, 'quoted'";
  private static final Instant TIME = Instant.parse("2024-02-29T12:30:45Z");
  private static final int COUNT = 300;
  private static final long[] SHAPE = {6, 50};
  private static final String[] WORDS = {"yes", "017", "12:30:45", "", "1e5", " a: b", "~", "null"};

  private Specimen() {}

  static Node tree() {
    int[] counts = IntStream.range(0, COUNT).map(i -> i * i).toArray();
    NdArray base = NdArray.of(counts, SHAPE);
    boolean[] thirds = new boolean[COUNT];
    IntStream.range(0, COUNT).forEach(i -> thirds[i] = i % 3 == 0);
    BigInteger big = BigInteger.valueOf(7).pow(100);

    Map<String, Object> tree = new LinkedHashMap<>();
    tree.put("types", everyDatatype(thirds));
    // Only Python chooses a byte order for a new array.
    tree.put("big-endian", NdArray.of(counts.clone(), SHAPE));
    tree.put("nested", records());
    tree.put("record", records().field("inner"));
    tree.put("masked", NdArray.of(counts.clone(), SHAPE).withMask(NdArray.of(thirds, SHAPE)));
    tree.put("views", List.of(base, base.slice("::-2, 3:40:5"), base.slice("2")));
    tree.put("empty", NdArray.of(new double[0]));
    tree.put("single", NdArray.of(new short[] {-2, 7}).slice("1"));
    tree.put("integers", List.of(big, big.negate()));
    tree.put("words", WORDS);
    tree.put("floats", List.of(1e10, 1e-7, 0.1, -0.0, Double.NaN, Double.NEGATIVE_INFINITY));
    tree.put("others", Arrays.asList(true, null, Long.MAX_VALUE, new Complex(1.5, -2)));
    return Node.of(tree).withHistory(HISTORY, TIME);
  }

  /** Python writes masked inline values as null, which reads as zero. */
  static NdArray zeroWhereMasked(NdArray array) {
    int[] values = array.unmasked().readInts();
    boolean[] mask = array.mask().readBooleans();
    Arrays.setAll(values, i -> mask[i] ? 0 : values[i]);
    return NdArray.of(values, array.shape()).withMask(array.mask());
  }

  /** More than one piece or chunk of every label. */
  static NdArray large() {
    return NdArray.produced(
        Datatype.of(Kind.INT32),
        new long[] {1100, 1001},
        (start, into) -> {
          for (long i = start; into.hasRemaining(); i++) {
            into.putInt((int) (i / 3 + i * i % 7));
          }
        });
  }

  private static Map<String, NdArray> everyDatatype(boolean[] thirds) {
    Map<String, NdArray> arrays = new LinkedHashMap<>();
    for (Kind kind : Kind.values()) {
      if (kind.isInteger() || kind.isFloat() || kind.isComplex()) {
        arrays.put(Datatype.of(kind).toString(), numbers(Datatype.of(kind)));
      }
    }
    arrays.put("bool8", NdArray.of(thirds.clone(), SHAPE));
    arrays.put("ucs4", NdArray.of(new String[] {"é", "", "a\uD83D\uDD2Db", "no"}, 2, 2));
    ByteBuffer text = StandardCharsets.US_ASCII.encode("yes0\0\0\0\0\0a b");
    arrays.put("ascii", NdArray.of(Datatype.string(Kind.ASCII, 3), text, 4));
    return arrays;
  }

  private static NdArray numbers(Datatype type) {
    ByteBuffer bytes = littleEndian(COUNT * type.size());
    for (int i = 0; bytes.hasRemaining(); i++) {
      long bits = i * 0x9E3779B97F4A7C15L;
      switch (type.kind()) {
        case INT8, UINT8 -> bytes.put((byte) bits);
        case INT16, UINT16 -> bytes.putShort((short) bits);
        case INT32, UINT32 -> bytes.putInt((int) bits);
        case INT64 -> bytes.putLong(bits);
        // Python takes no larger literal, and these are also written inline.
        case UINT64 -> bytes.putLong(bits >>> 1);
        case FLOAT16 -> bytes.putShort((short) (i * 211 % 0x7c00));
        case FLOAT32, COMPLEX64 -> bytes.putFloat((float) real(i));
        default -> bytes.putDouble(real(i));
      }
    }
    return NdArray.of(type, bytes.flip(), SHAPE);
  }

  private static double real(int i) {
    double[] special = {Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1e-30};
    return i < special.length ? special[i] : i / 7.0 - 3;
  }

  private static NdArray records() {
    Datatype inner =
        Datatype.record(
            List.of(
                new Field("flag", Datatype.of(Kind.BOOL8)),
                new Field("name", Datatype.string(Kind.ASCII, 2))));
    Datatype type =
        Datatype.record(
            List.of(
                new Field("id", Datatype.of(Kind.UINT16)),
                new Field("position", Datatype.of(Kind.FLOAT32), 2),
                new Field("inner", inner)));
    ByteBuffer bytes = littleEndian(5 * type.size());
    for (int i = 0; i < 5; i++) {
      bytes.putShort((short) (65535 - i)).putFloat(i / 4f).putFloat(-1 - i);
      bytes.put((byte) (i % 2)).put((byte) 'n').put((byte) ('0' + i));
    }
    return NdArray.of(type, bytes.flip(), 5);
  }

  private static ByteBuffer littleEndian(int size) {
    return ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
  }
}
