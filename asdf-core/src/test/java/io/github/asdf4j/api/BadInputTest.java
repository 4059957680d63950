package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertDamaged;
import static io.github.asdf4j.api.Refusals.assertRefused;
import static io.github.asdf4j.api.Refusals.assertUnsupported;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.api.Sample.Field;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
  private static final byte[] DATA = Sample.ints(1, 2, 3, 4, 5, 6);

  private static Sample sixInts() {
    return Sample.array("datatype: int32, shape: [6]");
  }

  private static void assertUnreadable(Sample sample, String... words) {
    assertDamaged(() -> sample.a().readInts(), Sample.NAME);
    assertDamaged(() -> sample.a().readInts(), words);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''|empty",
        "\\211HDF\\r\\n\\032\\n\\0\\0\\0\\0|HDF5",
        "SIMPLE  =                    T|FITS",
        "\\037\\213\\010\\0\\0\\0\\0\\0|gzip",
        "<!DOCTYPE html><html>|HTML",
        "\\n<html><body>|HTML",
        "version https://git-lfs.github.com/spec/v1\\n|Git LFS",
        "a,b\\n1,2\\n|not an ASDF file"
      })
  void anotherKindOfFileIsNamedForWhatItIs(String start, String kind) {
    Sample sample =
        new Sample().raw(start.translateEscapes().getBytes(StandardCharsets.ISO_8859_1));
    assertDamaged(sample::open, Sample.NAME, kind);
  }

  @Test
  void aMissingFileOrAFolderIsAFailureOfStorage(@TempDir Path folder) {
    assertRefused(
        AsdfIoException.class,
        () -> Asdf.open(folder.resolve("gone.asdf")),
        "gone.asdf",
        "no such file");
    assertRefused(AsdfIoException.class, () -> Asdf.open(folder), folder.toString());
  }

  @Test
  void aLaterFormatVersionIsUnsupported() {
    assertUnsupported(new Sample().text("#ASDF 2.0.0\n")::open, Sample.NAME, "2.0.0");
  }

  @Test
  void faultsInTheYamlGiveTheLineOfTheFile() {
    assertDamaged(Sample.tree("a: 1\nb: c: d")::open, Sample.NAME, "line 7");
    assertDamaged(Sample.tree("a: *nowhere")::open, "line 6", "nowhere");
    assertDamaged(Sample.tree("a: {<<: 1}")::open, "line 6", "merge");
  }

  @Test
  void aTreeMustBeUtf8AndMustEnd() {
    assertDamaged(
        new Sample().text(Sample.HEADER + "a: ").raw(new byte[] {-23}).text("\n...\n")::open,
        Sample.NAME,
        "UTF-8");
    assertDamaged(new Sample().text(Sample.HEADER + "a: 1\n")::open, Sample.NAME, "...");
  }

  @Test
  void impossibleBlockHeadersAreRefusedWithTheirNumbers() {
    assertUnreadable(sixInts().block(DATA).with(Field.HEADER_SIZE, 20), "block 0", "20", "48");
    assertUnreadable(sixInts().block(DATA).with(Field.ALLOCATED, 16), "block 0", "16", "24");
    assertUnreadable(sixInts().block(DATA).with(Field.DECODED, 48), "block 0", "48", "24");
    for (long size : new long[] {1L << 40, Long.MAX_VALUE, -1}) {
      assertUnreadable(
          sixInts().block("", DATA, size).with(Field.ALLOCATED, size).with(Field.USED, size),
          "block 0");
    }
  }

  @Test
  void zlibDataMustDecodeToExactlyItsSize() {
    assertUnreadable(sixInts().block("zlib", DATA, 24), "block 0", "zlib");
    assertUnreadable(
        sixInts().block("zlib", Sample.deflate(new byte[20]), 24), "block 0", "20", "24");
    assertUnreadable(sixInts().block("zlib", Sample.deflate(new byte[28]), 24), "block 0", "24");
    byte[] wrongTrailer = Sample.deflate(DATA);
    wrongTrailer[wrongTrailer.length - 1] ^= 1;
    assertUnreadable(sixInts().block("zlib", wrongTrailer, 24), "block 0", "zlib");
  }

  @Test
  void anUnknownLabelFailsOnlyItsOwnBlock() {
    AsdfFile file =
        Sample.tree(
                "a: "
                    + Sample.NDARRAY
                    + "{source: 0, datatype: int32, byteorder: little, shape: [6]}\nb: "
                    + Sample.NDARRAY
                    + "{source: 1, datatype: int32, byteorder: little, shape: [6]}")
            .block("abcd", DATA, 24)
            .block(DATA)
            .open();
    assertUnsupported(file.arrays().get("/a")::readInts, Sample.NAME, "block 0", "abcd");
    assertArrayEquals(DATA, Sample.bytesOf(file.arrays().get("/b")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      source: 3, datatype: int8, byteorder: big, shape: [1]                       | block 3
      source: -2, datatype: int8, byteorder: big, shape: [1]                      | block
      source: 0, datatype: float128, byteorder: big, shape: [1]                   | float128
      source: 0, datatype: [ascii, -1], byteorder: big, shape: [1]                | /a
      source: 0, datatype: [ucs4, 4294967297], byteorder: big, shape: [1]         | /a
      source: 0, datatype: &d [{datatype: *d}], byteorder: big, shape: [1]        | /a
      source: 0, datatype: int16, byteorder: middle, shape: [1]                   | middle
      source: 0, datatype: int16, shape: [1]                                      | byteorder
      source: 0, byteorder: big, shape: [1]                                       | datatype
      source: 0, datatype: int8, byteorder: big                                   | shape
      source: 0, datatype: int8, byteorder: big, shape: [-1]                      | shape
      source: 0, datatype: int8, byteorder: big, shape: [1, '*']                  | shape
      source: 0, datatype: int8, byteorder: big, shape: [25]                      | 24
      source: 0, datatype: int8, byteorder: big, shape: [4294967296, 4294967296]  | /a
      source: 0, datatype: int8, byteorder: big, shape: [24], offset: 1           | 24
      source: 0, datatype: int8, byteorder: big, shape: [1], offset: -1           | /a
      source: 0, datatype: int8, byteorder: big, shape: [2], strides: [-1]        | /a
      source: 0, datatype: int8, byteorder: big, shape: [2], strides: [1, 1]      | strides
      source: 0, datatype: int8, byteorder: big, shape: [5], strides: [4611686018427387904] | /a
      datatype: int8, shape: [1]                                                  | source
      data: [[1, 2], [3]]                                                         | /a
      data: [1, [2]]                                                              | /a
      data: [1, 2], shape: [3]                                                    | shape
      data: [300], datatype: int8                                                 | 300
      data: [-1], datatype: uint64                                                | -1
      data: &d [*d]                                                               | /a
      """)
  void aFaultyArrayIsRefusedByItsPointer(String keys, String word) {
    Sample sample = Sample.tree("a: " + Sample.NDARRAY + "{" + keys + "}").block(DATA);
    assertRefused(
        AsdfException.class,
        () -> sample.a().read(0, ByteBuffer.allocate(sample.a().datatype().size())),
        Sample.NAME,
        "/a",
        word);
  }

  @Test
  void anArrayTooLongForJavaIsRefusedBeforeAllocating() {
    NdArray huge =
        Sample.array("datatype: int8, shape: [1099511627776]")
            .block("zlib", Sample.deflate(DATA), 1L << 40)
            .open()
            .tree()
            .at("/a")
            .asArray();
    assertRefused(AsdfException.class, huge::readBytes, Sample.NAME, "1099511627776");
  }

  @Test
  void aFileCutAnywhereIsRefused() {
    for (Sample whole : List.of(sixInts().block(DATA), sixInts().zlib(DATA))) {
      for (int length = 0; length < whole.length(); length++) {
        Sample cut = whole.cutTo(length);
        assertRefused(AsdfException.class, () -> cut.a().readInts(), Sample.NAME);
      }
    }
  }
}
