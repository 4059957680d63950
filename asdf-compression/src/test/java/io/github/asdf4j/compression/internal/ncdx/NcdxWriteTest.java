package io.github.asdf4j.compression.internal.ncdx;

import static io.github.asdf4j.compression.internal.ncdx.Parts.json;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Slice;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.compression.Written;
import io.github.asdf4j.compression.Written.Data;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NcdxWriteTest {
  static final List<String> LOSSLESS_LISTS =
      List.of(
          "[]",
          "[{'id':'blosc'}]",
          "[{'id':'blosc','cname':'zstd','shuffle':-1,'blocksize':256}]",
          "[{'id':'zstd','level':-3,'checksum':true}]",
          "[{'id':'lz4'}]",
          "[{'id':'gzip','level':6}]",
          "[{'id':'bz2'}]",
          "[{'id':'lzma','preset':1},{'id':'fletcher32'}]",
          "[{'id':'crc32','location':'end'},{'id':'lzma','format':2}]",
          "[{'id':'lzma','format':3,'filters':[{'id':3,'dist':4},{'id':33,'dict_size':4096}]}]",
          "[{'id':'shuffle','elementsize':2},{'id':'zlib'}]",
          "[{'id':'delta','dtype':'<i2'},{'id':'shuffle','elementsize':2},{'id':'zstd'}]",
          "[{'id':'delta','dtype':'<u2','astype':'>i8'},{'id':'blosc','shuffle':2}]",
          "[{'id':'zlib'},{'id':'blosc'},{'id':'lz4'},{'id':'zstd'},{'id':'gzip'}]");
  private static final List<String> NAMES =
      List.of("none", "zlib", "bzip2:level=1", "lz4", "lz4f", "zstd", "blosc", "blosc:shuffle=bit");
  private static final List<Datatype> DATATYPES =
      List.of(
          Datatype.of(Datatype.Kind.INT16),
          Datatype.of(Datatype.Kind.UINT32),
          Datatype.of(Datatype.Kind.FLOAT64),
          Datatype.of(Datatype.Kind.COMPLEX128),
          Datatype.string(Datatype.Kind.ASCII, 6),
          Datatype.record(
              List.of(new Datatype.Field("row", Datatype.of(Datatype.Kind.INT16), 150))));

  static WriteOptions options(String codec) {
    return WriteOptions.defaults().withCodec(json(codec));
  }

  private static Parts parts(NdArray array, WriteOptions options) {
    return Parts.of(new Written(array, options).payload());
  }

  private static byte[] bytes(NdArray array) {
    ByteBuffer bytes = ByteBuffer.allocate((int) array.size() * array.datatype().size());
    array.read(0, bytes.order(ByteOrder.LITTLE_ENDIAN));
    return bytes.array();
  }

  @Property(tries = 300, seed = "1")
  void anySliceOfAnyTilingComesBack(@ForAll long seed) {
    Random random = new Random(seed);
    long[] shape = random.longs(1 + random.nextInt(4), 1, 10).toArray();
    long[] tile = random.longs(1 + random.nextInt(shape.length), 2, 12).toArray();
    Datatype datatype = DATATYPES.get(random.nextInt(DATATYPES.size()));
    int size = (int) Arrays.stream(shape).reduce(datatype.size(), (a, b) -> a * b);
    ByteOrder order = random.nextBoolean() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    NdArray array =
        NdArray.of(datatype, ByteBuffer.wrap(Data.MATCHES.make(size)).order(order), shape);
    List<String> codecs = random.nextBoolean() ? NAMES : LOSSLESS_LISTS;
    Written written =
        new Written(array, options(codecs.get(random.nextInt(codecs.size()))).withTile(tile));
    Slice[] slices = new Slice[shape.length];
    for (int axis = 0; axis < shape.length; axis++) {
      long start = random.nextLong(shape[axis]);
      slices[axis] =
          Slice.range(start, random.nextLong(start, shape[axis]) + 1).step(1 + random.nextInt(3));
    }
    try (AsdfFile file = written.open()) {
      NdArray read = file.tree().at("/data").asArray();
      assertEquals("ncdx", file.blocks().get(0).label());
      assertArrayEquals(bytes(array), bytes(read));
      assertArrayEquals(bytes(array.slice(slices)), bytes(read.slice(slices)));
    }
  }

  @Test
  void tilesAreClippedAndInCOrder() {
    byte[] values = {1, 2, 3, 4, 5, 6, 7, 8, 9};
    Parts parts = parts(NdArray.of(values, 3, 3), options("none").withTile(2, 2));
    assertEquals(
        "{'version':1,'dtype':'|i1','shape':[3,3],'chunks':[2,2],'codecs':[]}", parts.at(""));
    assertArrayEquals(new byte[][] {{1, 2, 4, 5}, {3, 6}, {7, 8}, {9}}, parts.chunks().toArray());
  }

  @Test
  void aTileCoversTheLastAxes() {
    WriteOptions options = options("none").withTile(2, 9);
    assertEquals("[1,2,5]", parts(NdArray.of(new int[60], 3, 4, 5), options).at("/chunks"));
    assertEquals("[60]", parts(NdArray.of(new int[60]), options).at("/chunks"));
  }

  @Test
  void bloscAloneWritesRunsOfRowsAndAFixedBlockSize() {
    Parts parts = parts(NdArray.of(new float[600_000], 200_000, 3), options("blosc"));
    assertEquals("[174760,3]", parts.at("/chunks"));
    assertEquals(
        "[{'id':'blosc','cname':'zstd','clevel':1,'shuffle':1,'blocksize':524288}]",
        parts.at("/codecs"));
  }

  @Test
  void tilesGetSmallBloscBlocksUnlessTheUserChooses() {
    NdArray image = NdArray.of(new float[256 * 256], 256, 256);
    Parts parts = parts(image, options("blosc").withTile(256, 256));
    assertEquals("65536", parts.at("/codecs/0/blocksize"));
    ByteBuffer chunk = ByteBuffer.wrap(parts.chunks().get(0)).order(ByteOrder.LITTLE_ENDIAN);
    assertEquals(65536, chunk.getInt(8));
    parts = parts(image, options("blosc:blocksize=128k").withTile(256, 256));
    assertEquals("131072", parts.at("/codecs/0/blocksize"));
  }

  @Test
  void theBytesDoNotDependOnThreads() throws NoSuchAlgorithmException {
    byte[] plain = Data.WALK.make(4_500_000);
    NdArray array = NdArray.of(plain, 1500, 3000);
    for (WriteOptions options :
        List.of(
            options("blosc:shuffle=bit,typesize=4"),
            options("zstd:level=1").withTile(100, 700),
            options("[{'id':'shuffle'},{'id':'lz4'}]"))) {
      Written written = new Written(array, options.withThreads(1));
      assertArrayEquals(written.file(), new Written(array, options.withThreads(5)).file());
      written.assertHolds("ncdx", plain);
    }
  }

  private static int typeSize(NdArray array, WriteOptions options) {
    return parts(array, options).chunks().get(0)[3];
  }

  @Test
  void theTypeSizeIsTheUsersOrElseTheSourcesOrElseTheElements() {
    NdArray array = NdArray.of(new float[3000], 1000, 3);
    assertEquals(4, typeSize(array, options("blosc")));
    for (String dialect : List.of("", "abacus", "asdf-cxx")) {
      try (AsdfFile file =
          new Written(array, Written.options("blosc:typesize=12", dialect)).open()) {
        NdArray source = file.tree().at("/data").asArray();
        assertEquals(12, typeSize(source, options("blosc:cname=lz4")));
        assertEquals(12, typeSize(source, options("[{'id':'blosc'}]").withTile(100, 3)));
        assertEquals(2, typeSize(source, options("blosc:typesize=2")));
        assertEquals(12, new Written(source, Written.options("blosc", "asdf-cxx")).payload()[3]);
      }
    }
  }

  @Test
  void aCodecPlugsInFromOutside() throws NoSuchAlgorithmException {
    byte[] plain = {0, 1, 2};
    Written written = new Written(NdArray.of(plain), options("[{'id':'example.xor','mask':16}]"));
    Parts parts = Parts.of(written.payload());
    assertEquals("[{'id':'example.xor','mask':16}]", parts.at("/codecs"));
    assertArrayEquals(new byte[] {16, 17, 18}, parts.chunks().get(0));
    written.assertHolds("ncdx", plain);
    new Written(NdArray.of(plain), options("[{'id':'example.xor','mask':9},{'id':'zstd'}]"))
        .assertHolds("ncdx", plain);
  }

  @Test
  void bitroundKeepsWhatRoundingWouldDestroy() {
    float[] values = {1.25f, 1.75f, Float.intBitsToFloat(-1), Float.MAX_VALUE};
    WriteOptions options = options("[{'id':'bitround','keepbits':1}]");
    try (AsdfFile file = new Written(NdArray.of(values), options).open()) {
      assertArrayEquals(
          new float[] {1, 2, Float.NaN, Float.MAX_VALUE},
          file.tree().at("/data").asArray().readFloats());
    }
  }

  @Test
  void aFilterThatCannotHoldTheDataIsRefused() {
    assertThrows(
        MismatchException.class,
        () ->
            parts(
                NdArray.of(new int[] {0, 300}),
                options("[{'id':'delta','dtype':'<i4','astype':'|i1'}]")));
    assertThrows(
        MismatchException.class,
        () -> parts(NdArray.of(new byte[7]), options("[{'id':'shuffle'}]")));
  }

  @Test
  void aWrongChoiceSaysWhatIsRight() {
    assertRefused("blosc:level=1", "cname, clevel, shuffle, typesize, blocksize, chunksize");
    assertRefused("blosc:shuffle=yes", "byte, bit, none");
    assertRefused("zstd:speed=1", "it has level");
    assertRefused("[{'id':'zstd','speed':1}]", "level, checksum");
    assertRefused("[{'id':'blosc','cname':'snappy'}]", "lz4, blosclz, lz4hc, zlib, zstd");
    assertRefused("[{'id':'bz2','level':0}]", "from 1 to 9");
    assertRefused("[{'id':'delta'}]", "such as <i8");
    assertRefused("[{'id':'brotli'}]", "'brotli'; there are adler32, astype");
    assertRefused("[{'id':'pickle'}]", "'pickle' needs Python");
    assertRefused("[{'level':1}]", "each have an id");
    assertRefused("[{'id':", "not valid JSON");
  }

  private static void assertRefused(String codec, String words) {
    String message =
        assertThrows(
                IllegalArgumentException.class,
                () -> parts(NdArray.of(new int[4]), options(codec).withTile(2)))
            .getMessage();
    assertTrue(message.contains(words), message);
  }
}
