package io.github.asdf4j.convert;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Our NumPy files have the descriptions and bytes that {@code np.save} gives the same values. */
class NumpyLayoutTest {
  private static final int PREFIX_BYTES = 10;
  private static final Column IDS = Column.of("id", NdArray.of(new short[] {1, -2}));
  private static final NdArray POSITIONS = NdArray.of(new float[] {1, 2, -0.5f, 4}, 2, 2);

  @TempDir Path folder;

  private static void assertNpy(byte[] file, String descr, String shape, String data) {
    assertEquals("934e554d50590100", HexFormat.of().formatHex(file, 0, 8));
    int length = (file[8] & 0xff) | (file[9] & 0xff) << 8;
    String header = new String(file, PREFIX_BYTES, length, StandardCharsets.US_ASCII);
    assertEquals(
        ("{'descr':" + descr + ",'fortran_order':False,'shape':" + shape + "}\n").replace(" ", ""),
        header.replace(" ", "").replace(",}", "}"));
    assertEquals(0, (PREFIX_BYTES + length) % 64);
    assertEquals(
        data.replace(" ", ""), HexFormat.of().formatHex(file, PREFIX_BYTES + length, file.length));
  }

  private byte[] saved(NdArray array) throws IOException {
    Export.defaults().write(array, folder.resolve("out.npy"));
    return Files.readAllBytes(folder.resolve("out.npy"));
  }

  @ParameterizedTest
  @CsvSource({
    "BOOL8, |b1",
    "INT8, |i1",
    "UINT8, |u1",
    "INT16, <i2",
    "UINT16, <u2",
    "INT32, <i4",
    "UINT32, <u4",
    "INT64, <i8",
    "UINT64, <u8",
    "FLOAT16, <f2",
    "FLOAT32, <f4",
    "FLOAT64, <f8",
    "COMPLEX64, <c8",
    "COMPLEX128, <c16",
    "ASCII, |S8",
    "UCS4, <U8"
  })
  void everyKindHasItsTypeString(Kind kind, String descr) throws IOException {
    assertNpy(saved(Sample.of(kind, false, 0, 3).array()), "'" + descr + "'", "(0, 3)", "");
  }

  @Test
  void aViewIsWrittenInItsOwnOrder() throws IOException {
    assertNpy(
        saved(POSITIONS.slice("::-1")), "'<f4'", "(2, 2)", "000000bf 00008040 0000803f 00000040");
  }

  @Test
  void aTableIsOneRecordArray() throws IOException {
    Path file = folder.resolve("table.npy");
    Export.defaults()
        .write(
            Sample.table(
                IDS, Column.of("x", POSITIONS), Column.of("n", NdArray.of(new int[] {3, 4}))),
            file);
    assertNpy(
        Files.readAllBytes(file),
        "[('id', '<i2'), ('x', '<f4', (2,)), ('n', '<i4')]",
        "(2,)",
        "0100 0000803f 00000040 03000000 feff 000000bf 00008040 04000000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "zlib"})
  void anArchiveHasEachColumnAndItsMask(String codec) throws IOException {
    Path file = folder.resolve("table.npz");
    NdArray masked = IDS.values().withMask(NdArray.of(new boolean[] {false, true}));
    Column times = Column.of("t", NdArray.of(new long[] {1, 256})).withTimeScale("utc");
    Export.defaults().withCodec(codec).write(Sample.table(Column.of("id", masked), times), file);
    try (ZipFile zip = new ZipFile(file.toFile())) {
      assertNpy(member(zip, "id.npy"), "'<i2'", "(2,)", "0100 feff");
      assertNpy(member(zip, "id.mask.npy"), "'|b1'", "(2,)", "00 01");
      assertNpy(member(zip, "t.npy"), "'<M8[us]'", "(2,)", "0100000000000000 0001000000000000");
    }
  }

  private static byte[] member(ZipFile zip, String name) throws IOException {
    return zip.getInputStream(zip.getEntry(name)).readAllBytes();
  }
}
