package io.github.asdf4j.compression.zfp;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.zfp.Zfp.Order;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class ZfpTest {
  private static final Zfp FOUR = Zfp.of(Kind.FLOAT32, ZfpMode.rate(8), Order.C, 4);
  private static final String ONE_TO_FOUR = "7a667005320000000000f00105310b00";

  private static ByteBuffer hex(String digits) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(digits));
  }

  private static FloatBuffer floats(float... values) {
    return FloatBuffer.wrap(values);
  }

  private static void refuses(Class<? extends Exception> kind, String words, Executable action) {
    String message = assertThrows(kind, action).getMessage();
    assertTrue(message.contains(words), message);
  }

  private static void mistake(String words, Executable action) {
    refuses(IllegalArgumentException.class, words, action);
  }

  private static ByteBuffer decode(ByteBuffer stream) {
    return Zfp.readHeader(stream, Order.C).decode(stream);
  }

  @Test
  void takesAnyBufferFromItsPositionAndLeavesItThere() {
    FloatBuffer values = floats(9, 1, 2, 3, 4).position(1);
    assertEquals(hex(ONE_TO_FOUR), ByteBuffer.wrap(FOUR.encode(values)));
    assertEquals(1, values.position());
    ByteBuffer bigEndian = ByteBuffer.allocateDirect(17).position(1);
    FOUR.decode(hex("ff" + ONE_TO_FOUR).position(1).asReadOnlyBuffer(), bigEndian);
    assertEquals(values, bigEndian.asFloatBuffer());
  }

  @Test
  void aHeaderTellsTheMode() {
    for (ZfpMode mode :
        List.of(
            ZfpMode.rate(10),
            ZfpMode.precision(20),
            ZfpMode.accuracy(0.125),
            ZfpMode.reversible(),
            ZfpMode.expert(3, 99, 20, -7))) {
      byte[] stream = Zfp.of(Kind.FLOAT32, mode, Order.C, 1, 2).encode(floats(1, 2));
      assertEquals(mode, Zfp.readHeader(ByteBuffer.wrap(stream), Order.C).mode());
    }
    assertEquals("float32 [4] rate=8", FOUR.toString());
    assertEquals(0.01, ZfpMode.accuracy(0.01).tolerance().orElseThrow());
  }

  @Test
  void theSlowestAxisOfATruncatedStreamFollowsTheOrder() {
    Zfp rows = Zfp.of(Kind.FLOAT32, ZfpMode.rate(8), Order.C, 12, 8).withoutHeader();
    Zfp columns = Zfp.of(Kind.FLOAT32, ZfpMode.rate(8), Order.FORTRAN, 12, 8).withoutHeader();
    assertArrayEquals(new long[] {4, 8}, rows.completeShape(50));
    assertArrayEquals(new long[] {12, 4}, columns.completeShape(50));
  }

  @Test
  void slabsMayBeLargerThanTheFirstBuffer() {
    Zfp zfp = Zfp.of(Kind.INT32, ZfpMode.rate(20.1), Order.C, 9, 100, 300);
    byte[] stream = zfp.encode(Samples.values(new Random(1), Kind.INT32, zfp.shape()));
    ByteBuffer seen = Samples.buffer(Kind.INT32, zfp.shape());
    InputStream in = new ByteArrayInputStream(stream);
    Zfp.readHeader(in, Order.C).withThreads(2).decodeSlabs(in, seen::put);
    assertEquals(zfp.decode(ByteBuffer.wrap(stream)), seen.flip());
  }

  @Test
  void lossyModesRefuseNanAndInfinity() {
    mistake("use reversible mode", () -> FOUR.encode(floats(0, 0, Float.NaN, 0)));
    double[] values = new double[200_001];
    values[200_000] = Double.NEGATIVE_INFINITY;
    Zfp zfp = Zfp.of(Kind.FLOAT64, ZfpMode.accuracy(1), Order.C, values.length).withThreads(2);
    mistake("use reversible mode", () -> zfp.encode(DoubleBuffer.wrap(values)));
  }

  @Test
  void tinyValuesKeepTheirSignAndSize() {
    float[] tiny = {1e-32f, 2e-32f, 3e-32f, 0};
    Zfp zfp = Zfp.of(Kind.FLOAT32, ZfpMode.precision(32), Order.C, 4);
    float[] decoded = new float[4];
    zfp.decode(ByteBuffer.wrap(zfp.encode(floats(tiny))), floats(decoded));
    assertArrayEquals(tiny, decoded, 1e-37f);
  }

  @Test
  void badHeadersAreRefusedBeforeAllocating() {
    String huge = "7a667005faffffffffffff01" + "00".repeat(12);
    refuses(DamagedFileException.class, "cut short", () -> decode(hex(huge)));
    InputStream in = new ByteArrayInputStream(hex(huge).array());
    Zfp claimed = Zfp.readHeader(in, Order.C);
    refuses(DamagedFileException.class, "cut short", () -> claimed.decodeSlabs(in, slab -> {}));
    refuses(DamagedFileException.class, "does not begin", () -> decode(hex("00".repeat(16))));
    refuses(DamagedFileException.class, "within its header", () -> decode(hex("7a66700532")));
    refuses(
        DamagedFileException.class,
        "at most 8 bits",
        () -> decode(hex(ONE_TO_FOUR.replace("f001", "7000"))));
    refuses(
        UnsupportedFeatureException.class,
        "version 6",
        () -> decode(hex(ONE_TO_FOUR.replace("7005", "7006"))));
  }

  @Test
  void anotherArrayIsAMismatch() {
    Zfp other = Zfp.of(Kind.FLOAT32, ZfpMode.reversible(), Order.C, 4);
    refuses(MismatchException.class, "[4] rate=8, but", () -> other.decode(hex(ONE_TO_FOUR)));
    refuses(MismatchException.class, "fixed-rate", () -> other.completeShape(16));
  }

  @Test
  void mistakesAreNamed() {
    ZfpMode mode = ZfpMode.reversible();
    FloatBuffer four = floats(1, 2, 3, 4);
    mistake("not uint8", () -> Zfp.of(Kind.UINT8, mode, Order.C, 4));
    mistake("1 to 4 dimensions", () -> Zfp.of(Kind.INT32, mode, Order.C));
    mistake("length 0", () -> Zfp.of(Kind.INT32, mode, Order.C, 4, 0));
    mistake("at most 0 bits", () -> Zfp.of(Kind.INT32, ZfpMode.rate(0.1), Order.C, 4));
    mistake("not NaN", () -> ZfpMode.rate(Double.NaN));
    mistake("not -1", () -> ZfpMode.accuracy(-1));
    mistake("holds 3 values", () -> FOUR.encode(floats(1, 2, 3)));
    mistake("FloatBuffer", () -> FOUR.encode(DoubleBuffer.allocate(4)));
    mistake("does not fit", () -> FOUR.encode(four, ByteBuffer.allocate(15)));
    long[] start = {1};
    mistake("no region", () -> FOUR.decodeRegion(hex(ONE_TO_FOUR), start, FOUR.shape(), four));
    Zfp padded = Zfp.of(Kind.FLOAT32, ZfpMode.expert(40, 400, 64, -1075), Order.C, 4);
    mistake("minbits must be 1", () -> padded.encode(four));
  }

  @Test
  void anAxisTooLongForAHeaderNeedsNone() {
    Zfp zfp = Zfp.of(Kind.FLOAT32, ZfpMode.reversible(), Order.C, 1, 1, 1, 4097);
    float[] values = new float[4097];
    Arrays.fill(values, 0.1f);
    mistake("the most is 4096", () -> zfp.encode(floats(values)));
    ByteBuffer stream = ByteBuffer.wrap(zfp.withoutHeader().encode(floats(values)));
    assertEquals(floats(values), zfp.withoutHeader().decode(stream).asFloatBuffer());
  }
}
