package io.github.asdf4j.cli;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import java.util.Random;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** A file of each label and kind of checksum, whose one array is the image {@code /data/a}. */
enum CheckedFile {
  NONE("none"),
  ZLIB("zlib:level=1"),
  ZLIB_WITHOUT_MD5("zlib:level=1"),
  BZP2("bzip2:level=1"),
  XZ("none"),
  LZ4("lz4"),
  LZ4F("lz4f"),
  ZSTD("zstd"),
  ZSTD_AS_OLD_PYTHON("zstd"),
  BLSC("blosc:cname=zstd"),
  BLSC_AS_ABACUS("blosc:cname=zstd"),
  BLS2("blosc2"),
  NCDX("blosc"),
  NCDX_TILED("blosc"),
  ZARR("zstd");

  static final String POINTER = "/data/a";
  static final int WIDTH = 256;
  private static final int HEADER_BYTES = 54;
  private static final int MD5_AT = 38;

  private final String codec;

  CheckedFile(String codec) {
    this.codec = codec;
  }

  static int[] values(int rows) {
    return new Random(rows).ints((long) rows * WIDTH, 0, 1 << 12).toArray();
  }

  static ByteSource source(byte[] bytes) {
    return ByteSource.of("sample.asdf", ByteBuffer.wrap(bytes));
  }

  static Block firstBlock(byte[] bytes) {
    try (AsdfFile file = Asdf.open(source(bytes), ReadOptions.defaults())) {
      return file.blocks().get(0);
    }
  }

  byte[] bytes(int[] values) {
    WriteOptions plain = WriteOptions.defaults().withCodec(codec);
    WriteOptions options =
        switch (this) {
          case ZLIB_WITHOUT_MD5 -> plain.withChecksums(false);
          case BLSC, BLSC_AS_ABACUS -> plain.withDialect("abacus");
          case BLS2 -> plain.withDialect("asdf-cxx");
          case NCDX_TILED -> plain.withTile(64, 64);
          case ZARR -> plain.withTile(64, WIDTH).withStorage(ArrayStorage.ZARR);
          default -> plain;
        };
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    NdArray image = NdArray.of(values, values.length / WIDTH, WIDTH);
    Asdf.write(Node.of(Map.of("data", Map.of("a", image))), out, options);
    ByteBuffer decoded = ByteBuffer.allocate(4 * values.length).order(ByteOrder.LITTLE_ENDIAN);
    decoded.asIntBuffer().put(values);
    return switch (this) {
      case XZ -> asXz(out.toByteArray(), decoded.array());
      case BLSC_AS_ABACUS, ZSTD_AS_OLD_PYTHON -> asOldPython(out.toByteArray(), decoded.array());
      default -> out.toByteArray();
    };
  }

  private static byte[] asOldPython(byte[] file, byte[] decoded) {
    int block = (int) firstBlock(file).offset();
    try {
      ByteBuffer.wrap(file).put(block + MD5_AT, MessageDigest.getInstance("MD5").digest(decoded));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
    String text = new String(file, StandardCharsets.ISO_8859_1);
    return text.replaceFirst("name: asdf4j", "name:   asdf").getBytes(StandardCharsets.ISO_8859_1);
  }

  private static byte[] asXz(byte[] file, byte[] decoded) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (XZOutputStream xz = new XZOutputStream(packed, new LZMA2Options(0))) {
      xz.write(decoded);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int block = (int) firstBlock(file).offset();
    ByteBuffer made = ByteBuffer.allocate(block + HEADER_BYTES + packed.size());
    made.put(file, 0, block + 10).put(new byte[] {'x', 'z', 0, 0});
    made.putLong(packed.size()).putLong(packed.size()).putLong(decoded.length).put(new byte[16]);
    return made.put(packed.toByteArray()).array();
  }
}
