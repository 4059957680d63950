package io.github.asdf4j.interop;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Cuts tiny files at every length, and flips bits in each byte after their trees. */
final class DamageSweep {
  private static final int SIDE = 8;
  private static final int VALIDATE_EVERY = 15;
  private static final int MD5_OFFSET = 38;
  private static final ReadOptions ONE_THREAD = ReadOptions.defaults().withThreads(1);

  // Two arrays of one size, so that reading the wrong block would show.
  private static final int[] IMAGE = IntStream.range(0, SIDE * SIDE).map(i -> i / 3).toArray();
  private static final int[] OTHER = IntStream.range(0, SIDE * SIDE).map(i -> 9 + i % 5).toArray();

  @SuppressWarnings("ArrayRecordComponent") // Reads are never compared.
  private record Read(String pointer, String slice, int[] expected) {}

  private static final List<Read> WHOLE =
      List.of(new Read("/image", ":", IMAGE), new Read("/other", ":", OTHER));
  private static final List<Read> SLICES =
      List.of(
          new Read("/image", "0,:3", new int[] {0, 0, 0}),
          new Read("/image", "3:5,3:5", new int[] {9, 9, 11, 12}),
          new Read("/image", "7,5:", new int[] {20, 20, 21}),
          new Read("/other", "::4,7", new int[] {11, 13}));

  private static final List<Read> READS = Stream.concat(SLICES.stream(), WHOLE.stream()).toList();

  private final int flipsPerByte;
  private int checked;
  private int right;
  private int refused;

  private DamageSweep(int flipsPerByte) {
    this.flipsPerByte = flipsPerByte;
  }

  /** Takes the number of bits to flip in each byte, one at a time. */
  public static void main(String[] args) throws NoSuchAlgorithmException {
    DamageSweep sweep = new DamageSweep(Integer.parseInt(args[0]));
    Map<String, WriteOptions> encodings = new TreeMap<>();
    for (Encoding encoding : Encoding.values()) {
      if (!encoding.label.isEmpty() || encoding == Encoding.NONE) {
        encodings.put(encoding.name(), encoding.options);
      }
    }
    encodings.put("zfp", codec("zfp:reversible"));
    encodings.put("zarr", codec("zstd").withTile(4, SIDE).withStorage(ArrayStorage.ZARR));
    encodings.forEach((name, options) -> sweep.run(name, write(options), ONE_THREAD, READS));
    sweep.run("MD5 of decoded bytes", withOlderMd5(write(codec("lz4"))), ONE_THREAD, READS);
    for (String codec : List.of("blosc", "blosc2", "zstd", "zfp:reversible")) {
      byte[] tiled = write(codec(codec).withTile(4, 4).withChecksums(false));
      sweep.run("tiles of " + codec, tiled, ONE_THREAD, SLICES);
    }
    System.out.println(sweep.right + " right, " + sweep.refused + " refused");
  }

  private static WriteOptions codec(String codec) {
    return WriteOptions.defaults().withCodec(codec);
  }

  private static byte[] write(WriteOptions options) {
    Map<String, NdArray> arrays =
        Map.of("image", NdArray.of(IMAGE, SIDE, SIDE), "other", NdArray.of(OTHER, SIDE, SIDE));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Asdf.write(Node.of(new TreeMap<>(arrays)), out, options);
    return out.toByteArray();
  }

  private static byte[] withOlderMd5(byte[] bytes) throws NoSuchAlgorithmException {
    try (AsdfFile file = Asdf.open(source(bytes.clone()), ONE_THREAD)) {
      for (NdArray array : file.arrays().values()) {
        ByteBuffer decoded = ByteBuffer.allocate(SIDE * SIDE * Integer.BYTES);
        array.read(0, decoded);
        int at = (int) array.block().orElseThrow().offset() + MD5_OFFSET;
        ByteBuffer.wrap(bytes).put(at, MessageDigest.getInstance("MD5").digest(decoded.array()));
      }
    }
    return bytes;
  }

  private static ByteSource source(byte[] bytes) {
    return ByteSource.of("sample", ByteBuffer.wrap(bytes));
  }

  private void run(String name, byte[] sound, ReadOptions options, List<Read> reads) {
    if (!readsAll(name, sound, options, reads) || !isValid(sound)) {
      throw new AssertionError(name + ": the sound file is refused");
    }
    int treeEnd;
    try (AsdfFile file = Asdf.open(source(sound), options)) {
      Block first = file.blocks().get(0);
      treeEnd = (int) first.offset();
    }
    for (int at = 0; at < treeEnd; at++) {
      readsAll(name + " cut at " + at, Arrays.copyOf(sound, at), options, reads);
    }
    for (int at = treeEnd; at < sound.length; at++) {
      check(name + " cut at " + at, Arrays.copyOf(sound, at), options, reads);
      for (int flip = 0; flip < flipsPerByte; flip++) {
        int bit = (at + flip) % Byte.SIZE;
        byte[] flipped = sound.clone();
        flipped[at] ^= (byte) (1 << bit);
        check(name + ", bit " + bit + " of byte " + at, flipped, options, reads);
      }
    }
  }

  private void check(String name, byte[] damaged, ReadOptions options, List<Read> reads) {
    boolean validate = flipsPerByte > 1 || ++checked % VALIDATE_EVERY == 0;
    if (!readsAll(name, damaged, options, reads) && validate && isValid(damaged)) {
      throw new AssertionError(name + ": a read is refused, but validation finds no problem");
    }
  }

  private static boolean isValid(byte[] bytes) {
    return Asdf.validate(source(bytes), ONE_THREAD).isValid();
  }

  private boolean readsAll(String name, byte[] bytes, ReadOptions options, List<Read> reads) {
    int before = right;
    try (AsdfFile file = Asdf.open(source(bytes), options)) {
      reads.forEach(read -> read(name, file, read));
    } catch (AsdfException e) {
      refused += reads.size();
    }
    return right - before == reads.size();
  }

  private void read(String name, AsdfFile file, Read read) {
    try {
      int[] values = file.tree().at(read.pointer).asArray().slice(read.slice).readInts();
      if (!Arrays.equals(read.expected, values)) {
        throw new AssertionError(name + ": " + read.pointer + " is " + Arrays.toString(values));
      }
      right++;
    } catch (AsdfException e) {
      refused++;
    }
  }
}
