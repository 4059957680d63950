package io.github.asdf4j.compression.internal.blosc;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.Payloads;
import io.github.asdf4j.compression.Written;
import io.github.asdf4j.compression.Written.Data;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class Blosc2Test {
  private static final String CHUNK = "asdf-compression";
  private static final List<String> FILTERS =
      List.of(
          "none",
          "shuffle",
          "bitshuffle",
          "delta",
          "bytedelta",
          "delta+shuffle",
          "delta+bitshuffle",
          "shuffle+bytedelta",
          "delta+shuffle+bytedelta",
          "shuffle+bitshuffle+shuffle");
  private static final String DECODE_ALL =
      """
      import sys, pathlib, blosc2
      chunks = sorted(pathlib.Path(sys.argv[1]).glob("*.chunk"))
      blosc2.set_nthreads(1)
      for chunk in chunks:
          plain = chunk.with_suffix(".plain").read_bytes()
          assert blosc2.decompress2(chunk.read_bytes(), nthreads=1) == plain, chunk.name
      print("checked", len(chunks))
      """;

  @TempDir Path folder;
  private int cases;

  private static Written write(NdArray array, String options, String dialect) {
    return new Written(array, Written.options("blosc2:" + options, dialect));
  }

  private static byte[] bytes(NdArray array) {
    ByteBuffer bytes = ByteBuffer.allocate((int) array.size() * array.datatype().size());
    array.read(0, bytes.order(ByteOrder.LITTLE_ENDIAN));
    return bytes.array();
  }

  private static byte[] chunk(byte[] plain, String options) {
    return write(NdArray.of(plain), options, CHUNK).payload();
  }

  private void add(byte[] chunk, byte[] plain, String options) throws Exception {
    Payloads.assertDecodes("bls2", chunk, plain);
    String name = cases++ + options;
    Files.write(folder.resolve(name + ".chunk"), chunk);
    Files.write(folder.resolve(name + ".plain"), plain);
  }

  private byte[] add(byte[] plain, String options) throws Exception {
    byte[] chunk = chunk(plain, options);
    add(chunk, plain, options);
    return chunk;
  }

  private void assertPythonAgrees() throws Exception {
    assumeTrue(System.getenv("ASDF_PYTHON") != null, "ASDF_PYTHON is not set");
    Process process =
        new ProcessBuilder(System.getenv("ASDF_PYTHON"), "-c", DECODE_ALL, folder.toString())
            .redirectErrorStream(true)
            .start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertEquals(0, process.waitFor(), output);
    assertTrue(output.contains("checked " + cases), output);
  }

  @Test
  void pythonBlosc2ReadsEveryCodecAndFilter() throws Exception {
    for (String filters : FILTERS) {
      for (String cname : List.of("blosclz", "lz4", "lz4hc", "zlib", "zstd")) {
        String options = "cname=" + cname + ",filters=" + filters + ",blocksize=8k";
        add(Data.WALK.make(20_004), options + ",typesize=4");
        add(Data.MATCHES.make(20_003), options + ",typesize=8,clevel=6");
      }
      for (int width : new int[] {1, 2, 3, 12, 16, 37}) {
        add(Data.WALK.make(width * 1001), "blocksize=2k,filters=" + filters + ",typesize=" + width);
      }
      add(Data.NOISE.make(5000), "typesize=4,filters=" + filters);
      add(Data.NOISE.make(7), "typesize=8,filters=" + filters);
    }
    add(Data.WALK.make(1_200_003), "typesize=4");
    add(Data.WALK.make(1_200_000), "typesize=4,filters=delta+shuffle");
    add(Data.WALK.make(1_200_000), "clevel=0");
    byte[] constant = new byte[300_000];
    assertEquals(32, add(constant, "typesize=4").length);
    for (int at = 0; at < constant.length; at++) {
      constant[at] = (byte) (at % 3);
    }
    assertEquals(35, add(constant, "typesize=3").length);
    assertEquals(1, add(Data.MATCHES.make(200_000), "dict=true,blocksize=4k")[31]);
    add(Data.MATCHES.make(2000), "dict=true");

    double[] values = new double[5000];
    Arrays.setAll(values, Math::sin);
    double[] kept =
        Arrays.stream(values)
            .map(value -> Double.longBitsToDouble(Double.doubleToLongBits(value) >> 42 << 42))
            .toArray();
    for (String bits : List.of("10", "-42")) {
      String options = "filters=trunc_prec+shuffle,filters_meta=" + bits;
      add(write(NdArray.of(values), options, CHUNK).payload(), bytes(NdArray.of(kept)), bits);
    }
    int[] counts = new int[5000];
    Arrays.setAll(counts, index -> 7 * index - 9000);
    String options = "blosc2:filters=int_trunc+shuffle,filters_meta=-9";
    add(
        new Written(NdArray.of(counts), Written.options("none", CHUNK).withCodec("/data", options))
            .payload(),
        bytes(NdArray.of(Arrays.stream(counts).map(count -> count & -512).toArray())),
        "int_trunc");
    assertPythonAgrees();
  }

  @Test
  void ncdxHoldsEveryFilter() throws Exception {
    byte[] plain = Data.WALK.make(100_004);
    for (String filters : FILTERS) {
      write(NdArray.of(plain), "typesize=4,blocksize=8k,chunksize=32k,filters=" + filters, "")
          .assertHolds("ncdx", plain);
    }
  }

  @Test
  void truncationKeepsNanAndLeavesIntegersAlone() {
    float[] values = new float[999];
    Arrays.fill(values, 1.9999f);
    values[5] = Float.intBitsToFloat(0x7FC00001);
    float[] kept = values.clone();
    Arrays.fill(kept, 1.75f);
    kept[5] = values[5];
    int[] counts = new int[999];
    Arrays.setAll(counts, index -> index);
    String options = "filters=trunc_prec+shuffle,filters_meta=2";
    for (String dialect : List.of("", CHUNK)) {
      try (AsdfFile floats = write(NdArray.of(values), options, dialect).open();
          AsdfFile integers = write(NdArray.of(counts), options, dialect).open()) {
        assertArrayEquals(bytes(NdArray.of(kept)), bytes(floats.tree().at("/data").asArray()));
        assertArrayEquals(counts, integers.tree().at("/data").asArray().readInts());
      }
    }
  }

  @Test
  void refusesFiltersThatWouldNotReadBack() {
    Map.of(
            "filters=shuffle+delta", "must come first",
            "filters=shuffle+trunc_prec,filters_meta=0+9", "must come first",
            "filters=trunc_prec", "the bits to keep",
            "filters=ndcell", "no filter 'ndcell'",
            "filters_meta=4", "cannot have the filters_meta 4",
            "cname=lz4,dict=true", "only with the cname zstd")
        .forEach(
            (options, words) -> {
              String message =
                  assertThrows(IllegalArgumentException.class, () -> chunk(new byte[9], options))
                      .getMessage();
              assertTrue(message.contains(words), message);
            });
  }

  @Test
  void namesMissingPlugIns() {
    byte[] chunk = chunk(Data.WALK.make(9000), "typesize=4");
    chunk[16] = (byte) 200;
    assertRefused(chunk, "filter plug-in 200");
    chunk[16] = 0;
    chunk[2] = (byte) ((chunk[2] & 0x1F) | 0xC0);
    chunk[22] = 37;
    assertRefused(chunk, "codec plug-in 37 (Grok)");
  }

  private static void assertRefused(byte[] chunk, String words) {
    String message =
        assertThrows(UnsupportedFeatureException.class, () -> Payloads.decode("bls2", chunk, 9000))
            .getMessage();
    assertTrue(message.contains(words), message);
  }

  @Test
  void survivesDamage() {
    byte[] plain = Data.WALK.make(40_000);
    for (String options : List.of("cname=lz4,filters=delta+shuffle+bytedelta", "dict=true")) {
      byte[] chunk = chunk(plain, options + ",typesize=4,blocksize=4k");
      Payloads.assertSurvivesDamage("bls2", chunk, plain, false);
    }
  }
}
