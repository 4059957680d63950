package io.github.asdf4j.compression;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import java.util.Random;

/** A file of one array, written in memory through the public API. */
public final class Written {
  /** Kinds of data that take different paths through an encoder. */
  public enum Data {
    NOISE,
    ZEROS,
    MATCHES,
    /** The most that bzip2's first step can expand. */
    RUNS_OF_FOUR,
    /** Integers of 32 bits that wander slowly, as measurements do. */
    WALK;

    public byte[] make(int size) {
      Random random = new Random(size);
      byte[] bytes = this == MATCHES ? Payloads.sample(size) : new byte[size];
      ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      if (this == NOISE) {
        random.nextBytes(bytes);
      }
      for (int at = 0; this == RUNS_OF_FOUR && at < size; at++) {
        bytes[at] = at % 4 > 0 ? bytes[at - 1] : (byte) (2 * random.nextInt(128) + at / 4 % 2);
      }
      for (int value = 0; this == WALK && words.remaining() >= Integer.BYTES; ) {
        value += random.nextInt(41) - 20;
        words.putInt(value);
      }
      return bytes;
    }
  }

  private final byte[] file;

  public Written(NdArray array, WriteOptions options) {
    ByteArrayOutputStream stream = new ByteArrayOutputStream();
    Asdf.write(Node.of(Map.of("data", array)), stream, options);
    file = stream.toByteArray();
  }

  /** The options for a codec, with the dialect if it is not empty. */
  public static WriteOptions options(String codec, String dialect) {
    WriteOptions options = WriteOptions.defaults().withCodec(codec);
    return dialect.isEmpty() ? options : options.withDialect(dialect);
  }

  public byte[] file() {
    return file.clone();
  }

  public AsdfFile open() {
    return Asdf.open(ByteSource.of("test", ByteBuffer.wrap(file)), ReadOptions.defaults());
  }

  public byte[] payload() {
    try (AsdfFile opened = open()) {
      Block block = opened.blocks().get(0);
      int offset = (int) block.offset();
      int start = offset + 6 + ByteBuffer.wrap(file).getShort(offset + 4);
      return Arrays.copyOfRange(file, start, start + (int) block.storedSize());
    }
  }

  /** Checks the label, the checksum and the values. */
  public void assertHolds(String label, byte[] plain) throws NoSuchAlgorithmException {
    try (AsdfFile opened = open()) {
      Block block = opened.blocks().get(0);
      assertEquals(label, block.label());
      assertEquals(
          HexFormat.of().formatHex(MessageDigest.getInstance("MD5").digest(payload())),
          block.checksum().orElseThrow());
      assertArrayEquals(plain, opened.tree().at("/data").asArray().readBytes());
    }
  }
}
