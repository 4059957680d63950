package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertMismatch;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Slice;
import io.github.asdf4j.api.GridCodec.Cut;
import io.github.asdf4j.spi.PieceGrid;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SliceTest {
  private static final int SIDE = 100;
  private static final NdArray SMALL = Sample.inline("[[0, 1, 2], [3, 4, 5]]");

  private static Sample square(Cut cut) {
    byte[] counting = Sample.ints(IntStream.range(0, SIDE * SIDE).toArray());
    return cut.addBlock(Sample.array("datatype: int32, shape: [100, 100]"), counting);
  }

  private static Cut tenRowsEach() {
    return Cut.every(10 * SIDE * 4, SIDE * SIDE * 4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ..., 0                  | [2]    | [0, 3]
      1, ...                  | [3]    | [3, 4, 5]
      0, ..., -1              | []     | [2]
      ...                     | [2, 3] | [0, 1, 2, 3, 4, 5]
      ::-1,::2                | [2, 2] | [3, 5, 0, 2]
      -9:9, 2:0:-1            | [2, 2] | [2, 1, 5, 4]
      5:                      | [0, 3] | []
      ::9223372036854775807   | [1, 3] | [0, 1, 2]
      """)
  void textIsReadAsNumPyReadsIt(String slices, String shape, String values) {
    assertEquals(shape, Arrays.toString(SMALL.slice(slices).shape()));
    assertEquals(values, Arrays.toString(SMALL.slice(slices).readLongs()));
  }

  @Test
  void typedSlicesMeanTheSame() {
    assertArrayEquals(
        new long[] {5, 3}, SMALL.slice(Slice.index(-1), Slice.all().step(-2)).readLongs());
    assertArrayEquals(
        new long[] {2, 1}, SMALL.slice(Slice.range(0, 1), Slice.range(9, 0).step(-1)).readLongs());
  }

  @ParameterizedTest
  @ValueSource(strings = {"x", "1:2:3:4", "::0", "1,,2", "..., ...", "1.5"})
  void textThatIsNoSliceIsTheCallersMistake(String slices) {
    assertThrows(IllegalArgumentException.class, () -> SMALL.slice(slices));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2", "-3", "0, 3", "0, 0, 0"})
  void anIndexOrAxisThatTheArrayLacksIsAMismatch(String slices) {
    assertMismatch(() -> SMALL.slice(slices), Sample.NAME, "/a");
  }

  @Test
  void openingAndDescribingDecodeNothing() {
    Cut cut = tenRowsEach();
    AsdfFile file = square(cut).open();
    assertEquals(SIDE, file.arrays().get("/a").slice("5").size());
    assertEquals("a grid", file.blocks().get(0).describeCodec());
    assertEquals(List.of(), cut.takeDecoded());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      25:35, 40:50 | [2, 3]
      10:20        | [1]
      ::45, 0      | [0, 4, 9]
      ::-99        | [0, 9]
      0:0          | []
      ...          | [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]
      """)
  void aSliceDecodesEachRunItTouchesOnceAndNoOther(String slices, String pieces) {
    assertDecodes(tenRowsEach(), slices, pieces);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      25:35, 40:50 | [24, 34]
      9:11, 9:11   | [0, 1, 10, 11]
      0, ::45      | [0, 4, 9]
      ::-50, -1    | [49, 99]
      """)
  void aSliceDecodesEachTileItTouchesOnceAndNoOther(String slices, String pieces) {
    PieceGrid tiles = PieceGrid.regular(new long[] {SIDE, SIDE * 4}, new long[] {10, 10 * 4});
    assertDecodes(new Cut(tiles, 64, true), slices, pieces);
  }

  @Test
  void aRangeReadDecodesOnlyItsPieces() {
    Cut cut = tenRowsEach();
    int[] into = new int[2];
    square(cut).a().read(6999, into);
    assertArrayEquals(new int[] {6999, 7000}, into);
    assertEquals(List.of(6L, 7L), cut.takeDecoded());
  }

  private static void assertDecodes(Cut cut, String slices, String pieces) {
    NdArray view = square(cut).a().slice(slices);
    int[] values = view.readInts();
    assertEquals(pieces, cut.takeDecoded().toString());
    try (ArrayCursor cursor = view.cursor()) {
      int[] streamed = new int[values.length];
      assertEquals(values.length, cursor.read(streamed));
      assertArrayEquals(values, streamed);
    }
    assertEquals(pieces, cut.takeDecoded().stream().distinct().toList().toString());
  }
}
