package io.github.asdf4j.convert;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import java.io.IOException;
import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import nom.tam.fits.BasicHDU;
import nom.tam.fits.BinaryTableHDU;
import nom.tam.fits.Fits;
import nom.tam.fits.Header;
import nom.tam.util.ArrayFuncs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** nom-tam-fits reads the FITS files that we write. It leaves offsets and nulls to its caller. */
class FitsReadBackTest {
  private Path file;

  @BeforeEach
  void nameTheFile(@TempDir Path folder) {
    file = folder.resolve("out.fits");
  }

  private BasicHDU<?> extension() throws IOException {
    try (Fits fits = new Fits(file.toFile())) {
      BasicHDU<?> unit = fits.getHDU(1);
      unit.getData().detach();
      return unit;
    }
  }

  /** The stored values in C order. Bytes are unsigned, and NaN stands for a missing float. */
  private static List<Object> spread(Object stored, BigInteger zero, BigInteger blank) {
    List<Object> values = new ArrayList<>();
    if (stored != null && stored.getClass().isArray()) {
      for (int i = 0; i < Array.getLength(stored); i++) {
        values.addAll(spread(Array.get(stored, i), zero, blank));
      }
    } else {
      Object value = Sample.plain(stored instanceof Byte small ? (Object) (small & 0xff) : stored);
      if (value instanceof BigInteger integer) {
        values.add(integer.equals(blank) ? null : integer.add(zero));
      } else {
        values.add(Double.valueOf(Double.NaN).equals(value) || "".equals(value) ? null : value);
      }
    }
    return values;
  }

  private static BigInteger integer(Header header, String key, BigInteger absent) {
    return header.containsKey(key) ? header.getCard(key).getValue(BigInteger.class, null) : absent;
  }

  private static List<Object> column(BinaryTableHDU table, String name) {
    int index = table.findColumn(name);
    Header header = table.getHeader();
    List<Object> values = new ArrayList<>();
    for (int row = 0; row < table.getNRows(); row++) {
      values.addAll(
          spread(
              table.getData().get(row, index),
              integer(header, "TZERO" + (index + 1), BigInteger.ZERO),
              integer(header, "TNULL" + (index + 1), null)));
    }
    return values;
  }

  /** The second column's complex values, from the parts: the reader cannot shape such vectors. */
  private static List<Object> pairs(BinaryTableHDU table) {
    List<Object> parts = spread(table.getData().getColumn(1), BigInteger.ZERO, null);
    List<Object> pairs = new ArrayList<>();
    for (int i = 0; i < parts.size(); i += 2) {
      pairs.add(parts.get(i) == null ? parts.get(i + 1) : parts.subList(i, i + 2));
    }
    return pairs;
  }

  @ParameterizedTest
  @MethodSource(Sample.KINDS)
  void everyKindKeepsItsValuesInColumnsAndVectors(Kind kind, boolean masked) throws IOException {
    for (long[] shape : new long[][] {{3000}, {21, 2, 3}}) {
      Sample sample = Sample.of(kind, masked, shape);
      sample.export(file);
      BinaryTableHDU table = (BinaryTableHDU) extension();
      assertEquals(shape[0], table.getNRows());
      List<?> wanted = sample.values();
      if (kind == Kind.UINT64 && masked) {
        wanted = wanted.stream().map(value -> value == null ? null : value.toString()).toList();
      }
      assertIterableEquals(wanted, kind.isComplex() ? pairs(table) : column(table, "v"));
      if (shape.length > 1 && !kind.isComplex()) {
        assertArrayEquals(new int[] {2, 3}, ArrayFuncs.getDimensions(table.getData().get(0, 1)));
      }
    }
  }

  @Test
  void aMaskColumnTellsAMissingValueFromANan() throws IOException {
    NdArray values =
        NdArray.of(new float[] {1, Float.NaN, 3})
            .withMask(NdArray.of(new boolean[] {false, false, true}));
    Export.defaults().write(Sample.table(Column.of("v", values)), file);
    assertEquals(List.of(false, false, true), column((BinaryTableHDU) extension(), "v_mask"));
  }

  @Test
  void timesAreTextAndUnitsAreCards() throws IOException {
    Column micros = Column.of("t", NdArray.of(new long[] {1_700_000_000_123_456L}));
    Column mass = Column.of("m", NdArray.of(new float[] {1})).withUnit("solMass");
    Export.defaults().write(Sample.table(micros.withTimeScale("tai"), mass), file);
    BinaryTableHDU table = (BinaryTableHDU) extension();
    assertEquals(List.of("2023-11-14T22:13:20.123456"), column(table, "t"));
    assertEquals("TAI", table.getHeader().getStringValue("TCTYP1"));
    assertEquals("solMass", table.getHeader().getStringValue("TUNIT2"));
  }

  private List<Object> image(Sample sample) throws IOException {
    Export.defaults().write(SkyImage.of(Node.of(Map.of("data", sample.array()))), file);
    BasicHDU<?> image = extension();
    assertArrayEquals(
        Arrays.stream(sample.array().shape()).mapToInt(Math::toIntExact).toArray(),
        image.getAxes());
    return spread(image.getKernel(), integer(image.getHeader(), "BZERO", BigInteger.ZERO), null);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "U?INT.*|FLOAT.*")
  void anImageKeepsItsPixels(Kind kind) throws IOException {
    Sample sample = Sample.of(kind, false, 300, 450);
    assertIterableEquals(sample.values(), image(sample));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.MATCH_ALL, names = "U?INT(8|16|32)|FLOAT.*")
  void aMaskedImageHasFloatsWithNans(Kind kind) throws IOException {
    Sample sample = Sample.of(kind, true, 30, 45);
    assertIterableEquals(
        sample.values().stream()
            .map(value -> value == null ? null : ((Number) value).doubleValue())
            .toList(),
        image(sample));
  }

  @Test
  void anImageOfBooleansHasOnesAndZeros() throws IOException {
    Sample sample = Sample.of(Kind.BOOL8, false, 5, 9);
    assertIterableEquals(
        sample.values().stream().map(value -> Sample.plain(value.equals(true) ? 1 : 0)).toList(),
        image(sample));
  }
}
