package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertMismatch;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.NdArray;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WideningTest {
  private static final Map<String, Function<NdArray, Object>> READS =
      Map.of(
          "bytes", NdArray::readBytes,
          "shorts", NdArray::readShorts,
          "ints", NdArray::readInts,
          "longs", NdArray::readLongs,
          "floats", NdArray::readFloats,
          "doubles", NdArray::readDoubles,
          "booleans", NdArray::readBooleans,
          "strings", NdArray::readStrings);

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
      int8,    80,               -128,                 bytes shorts ints longs floats doubles
      uint8,   ff,               255,                  shorts ints longs floats doubles
      int16,   8001,             -32767,               shorts ints longs floats doubles
      uint16,  fffe,             65534,                ints longs floats doubles
      int32,   80000001,         -2147483647,          ints longs doubles
      uint32,  fffffffe,         4294967294,           longs doubles
      int64,   8000000000000001, -9223372036854775807, longs
      uint64,  0000000000000001, 1,                    none
      float16, c100,             -2.5,                 floats doubles
      float32, c0200000,         -2.5,                 floats doubles
      float64, c004000000000000, -2.5,                 doubles
      """)
  void numbersWidenWithoutLossOrNotAtAll(
      String type, String bigEndian, BigDecimal value, String allowed) {
    NdArray array =
        Sample.tree(
                "a: "
                    + Sample.NDARRAY
                    + "{source: 0, byteorder: big, shape: [], datatype: "
                    + type
                    + "}")
            .block(HexFormat.of().parseHex(bigEndian))
            .a();
    READS.forEach(
        (name, read) -> {
          if (allowed.contains(name)) {
            Number first = (Number) java.lang.reflect.Array.get(read.apply(array), 0);
            assertEquals(0, value.compareTo(new BigDecimal(first.toString())), name + ": " + first);
          } else {
            assertMismatch(() -> read.apply(array), Sample.NAME, "/a", type);
          }
        });
  }

  @Test
  void everyHalfFloatHasItsExactValue() {
    ByteBuffer all = ByteBuffer.allocate(2 << 16).order(ByteOrder.LITTLE_ENDIAN);
    double[] expected = new double[1 << 16];
    for (int bits = 0; bits < expected.length; bits++) {
      all.putShort((short) bits);
      int exponent = (bits >> 10) & 31;
      double fraction = bits & 1023;
      double finite =
          exponent == 0 ? Math.scalb(fraction, -24) : Math.scalb(1024 + fraction, exponent - 25);
      double special = fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
      expected[bits] = (bits < 1 << 15 ? 1 : -1) * (exponent == 31 ? special : finite);
    }
    assertArrayEquals(
        expected,
        Sample.array("datatype: float16, shape: [65536]").block(all.array()).a().readDoubles());
  }

  @Test
  void asSignedKeepsTheBits() {
    assertArrayEquals(
        new byte[] {-1}, Sample.inline("{data: [255], datatype: uint8}").asSigned().readBytes());
    assertArrayEquals(
        new long[] {-1},
        Sample.inline("{data: [4294967295], datatype: uint32}").asSigned().readLongs());
  }

  @Test
  void anyByteButZeroIsTrueAndHighBytesAreLatin1() {
    byte[] bytes = {0, 2, -23};
    assertArrayEquals(
        new boolean[] {false, true, true},
        Sample.array("datatype: bool8, shape: [3]").block(bytes).a().readBooleans());
    assertArrayEquals(
        new String[] {"\0\2é"},
        Sample.array("datatype: [ascii, 3], shape: [1]").block(bytes).a().readStrings());
  }

  @Test
  void stringsMayHaveNoWidth() {
    NdArray array = Sample.array("datatype: [ucs4, 0], shape: [2]").block(new byte[0]).a();
    assertArrayEquals(new String[] {"", ""}, array.readStrings());
    try (ArrayCursor cursor = array.cursor()) {
      String[] into = new String[3];
      assertEquals(2, cursor.read(into));
      assertArrayEquals(new String[] {"", "", null}, into);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[true, false]|bool8",
        "[1, true]|int64",
        "[[1], [2.5]]|float64",
        "[1.5, !core/complex-1.0.0 1j]|complex128",
        "[a, 🔭🔭]|ucs4[2]",
        "[1, null]|int64"
      })
  void inlineDataWithoutADatatypeTakesTheWidestKind(String data, String datatype) {
    assertEquals(datatype, Sample.inline(data).datatype().toString());
  }

  @Test
  void emptyInlineDataTakesItsLaterAxesFromTheShape() {
    NdArray array = Sample.inline("{data: [], shape: [0, 2], datatype: int8}");
    assertArrayEquals(new long[] {0, 2}, array.shape());
    assertArrayEquals(new int[0], array.readInts());
  }

  @Test
  void inlineRecordsAreListsOfFieldsNamedByPosition() {
    NdArray table = Sample.inline("{data: [[M31, 1], [M110, 2]], datatype: [[ascii, 4], uint8]}");
    assertArrayEquals(new String[] {"M31", "M110"}, table.field("f0").readStrings());
    assertArrayEquals(new int[] {1, 2}, table.field("f1").readInts());
  }
}
