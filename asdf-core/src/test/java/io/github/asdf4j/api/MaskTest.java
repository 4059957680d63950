package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertDamaged;
import static io.github.asdf4j.api.Refusals.assertMismatch;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.Complex;
import io.github.asdf4j.NdArray;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MaskTest {
  private static NdArray maskedBy(String mask) {
    return Sample.array("datatype: int32, shape: [2, 3], mask: " + mask)
        .block(Sample.ints(1, 2, 3, 4, 2, 6))
        .a();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2                                                               | 1 0 3 4 0 6
      2.0                                                             | 1 0 3 4 0 6
      2.5                                                             | 1 2 3 4 2 6
      4294967298                                                      | 1 2 3 4 2 6
      .nan                                                            | 1 2 3 4 2 6
      !core/ndarray-1.1.0 [[true, false, false], [false, true, true]] | 0 2 3 4 0 0
      !core/ndarray-1.1.0 [false, false, true]                        | 1 2 0 4 2 0
      !core/ndarray-1.1.0 [[false], [true]]                           | 1 2 3 0 0 0
      !core/ndarray-1.1.0 [false]                                     | 1 2 3 4 2 6
      """)
  void eachFormOfMaskHidesItsElementsInEveryKindOfRead(String mask, String values) {
    int[] expected = Arrays.stream(values.split(" ")).mapToInt(Integer::parseInt).toArray();
    NdArray array = maskedBy(mask);
    assertTrue(array.hasMask());
    assertArrayEquals(expected, array.filled(0).readInts());
    assertArrayEquals(Sample.ints(expected), Sample.bytesOf(array.filled(0)));
    assertArrayEquals(new int[] {1, 2, 3, 4, 2, 6}, array.unmasked().readInts());

    boolean[] missing = array.mask().readBooleans();
    for (int i = 0; i < expected.length; i++) {
      assertEquals(expected[i] == 0, missing[i]);
    }
    int[] lastColumn = {expected[5], expected[2]};
    assertArrayEquals(lastColumn, array.slice("::-1, 2").filled(0).readInts());
    assertArrayEquals(lastColumn, array.filled(0).slice("::-1, 2").readInts());

    int[] part = new int[4];
    array.filled(0).read(2, part);
    assertArrayEquals(Arrays.copyOfRange(expected, 2, 6), part);
    try (ArrayCursor cursor = array.filled(0).cursor()) {
      assertEquals(4, cursor.read(part));
      assertArrayEquals(Arrays.copyOf(expected, 4), part);
      assertEquals(ByteBuffer.wrap(Sample.ints(expected[4], expected[5])), cursor.readBatch());
    }
  }

  @Test
  void aMaskedArrayIsNotReadUntilTheCallerChooses() {
    NdArray array = maskedBy("2");
    assertMismatch(array::readInts, Sample.NAME, "/a", "mask");
    assertMismatch(() -> array.slice("0").readDoubles(), "mask");
    assertMismatch(() -> array.asSigned().read(0, new int[1]), "mask");
    assertMismatch(() -> Sample.bytesOf(array), "mask");
    assertMismatch(() -> array.cursor().readBatch(), "mask");
  }

  @Test
  void theTypeThatIsReadMustHoldTheFillValue() {
    NdArray row = maskedBy("2").slice("0");
    assertArrayEquals(new double[] {1, Double.NaN, 3}, row.filled(Double.NaN).readDoubles());
    assertArrayEquals(new long[] {1, 1L << 40, 3}, row.filled(1L << 40).readLongs());
    assertMismatch(() -> row.filled(Double.NaN).readInts());
    assertMismatch(() -> row.filled(1L << 40).readInts());
    assertMismatch(() -> row.filled("none").readInts());
  }

  @Test
  void floatMasksMatchExactlyAndNanMatchesNan() {
    String data = "{data: [-999.0, -999.001, .nan, 0.1], datatype: float32, mask: ";
    assertArrayEquals(
        new boolean[] {true, false, false, false},
        Sample.inline(data + "-999}").mask().readBooleans());
    assertArrayEquals(
        new boolean[] {false, false, true, false},
        Sample.inline(data + ".nan}").mask().readBooleans());
    assertArrayEquals(
        new boolean[] {false, false, false, true},
        Sample.inline(data + "0.1}").mask().readBooleans());
  }

  @Test
  void integerMasksKeepAll64Bits() {
    NdArray array =
        Sample.inline(
            "{data: [18446744073709551615, 18446744073709551614], datatype: uint64, mask: 18446744073709551615}");
    assertArrayEquals(new long[] {0, -2}, array.asSigned().filled(0).readLongs());
  }

  @Test
  void aComplexMaskMatchesBothParts() {
    NdArray array =
        Sample.inline("{data: [&c !core/complex-1.0.0 1+2j, !core/complex-1.0.0 1+3j], mask: *c}");
    assertArrayEquals(new double[] {8, 9, 1, 3}, array.filled(new Complex(8, 9)).readComplex());
  }

  @Test
  void inlineNullsAreMissing() {
    assertArrayEquals(new long[] {1, -1}, Sample.inline("[1, null]").filled(-1).readLongs());
    assertArrayEquals(
        new String[] {"unknown", "b"}, Sample.inline("[null, b]").filled("unknown").readStrings());
    assertArrayEquals(
        new boolean[] {false, true}, Sample.inline("[false, null]").filled(true).readBooleans());
  }

  @Test
  void anArrayWithoutAMaskHasNothingMissing() {
    NdArray array = Sample.inline("[1, 2]");
    assertFalse(array.hasMask());
    assertArrayEquals(new boolean[2], array.mask().readBooleans());
    assertSame(array, array.filled(0));
  }

  @Test
  void aMaskThatDoesNotBroadcastIsDamage() {
    assertDamaged(
        () -> maskedBy(Sample.NDARRAY + "[true, false]").filled(0).readInts(), "/a", "mask");
  }

  @Test
  void anArrayMayBeItsOwnMask() {
    Sample sample = Sample.tree("a: &a " + Sample.NDARRAY + "{data: [true, false], mask: *a}");
    assertArrayEquals(new boolean[] {true, false}, sample.a().mask().readBooleans());
  }

  @Test
  void nullsStayMissingBesideAMaskValueButNotBesideAMaskArray() {
    String data = "{data: [1, null, 5], mask: ";
    assertArrayEquals(new long[] {1, -1, -1}, Sample.inline(data + "5}").filled(-1).readLongs());
    NdArray overridden = Sample.inline(data + Sample.NDARRAY + "[true, false, false]}");
    assertArrayEquals(new long[] {-1, 0, 5}, overridden.filled(-1).readLongs());
  }
}
