package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.blosclz.BloscLzEncoder;
import io.github.asdf4j.compression.internal.lz4.Lz4Block;
import io.github.asdf4j.compression.internal.zlib.ZlibEncoder;
import io.github.asdf4j.compression.internal.zstd.ZstdEncoder;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** What a {@code cname} names. A {@code clevel} means to each what it does in c-blosc. */
enum Compressor {
  BLOSCLZ(StreamCodec.BLOSCLZ, 0),
  LZ4(StreamCodec.LZ4, 1),
  LZ4HC(StreamCodec.LZ4, 2),
  ZLIB(StreamCodec.ZLIB, 4),
  ZSTD(StreamCodec.ZSTD, 5);

  private static final List<String> NAMES =
      Arrays.stream(values()).map(value -> value.name().toLowerCase(Locale.ROOT)).toList();

  final StreamCodec format;

  /** The number in a Blosc2 header's extension. */
  final int id;

  Compressor(StreamCodec format, int id) {
    this.format = format;
    this.id = id;
  }

  static void check(String codec, String cname) {
    if (!NAMES.contains(cname)) {
      throw new IllegalArgumentException(
          "the option cname of "
              + codec
              + " must be one of "
              + String.join(", ", NAMES)
              + ", not '"
              + cname
              + (cname.equals("snappy")
                  ? "': no other library's default build of Blosc reads snappy"
                  : "'"));
    }
  }

  static Compressor named(String cname) {
    return values()[NAMES.indexOf(cname)];
  }

  static Optional<Compressor> withId(int id) {
    return Arrays.stream(values()).filter(value -> value.id == id).findFirst();
  }

  private static int zstdLevel(int clevel) {
    return clevel < 9 ? 2 * clevel - 1 : ZstdEncoder.MAX_LEVEL;
  }

  /** The most that any of them adds to so many bytes. */
  static long slack(int size) {
    return ZlibEncoder.bound(size) - size;
  }

  /**
   * Encodes the rest of one direct buffer into the rest of another, and moves neither position.
   *
   * @param clevel from 1 to 9
   * @param dictionary empty, unless this is zstd
   * @return the encoded size
   */
  int encode(ByteBuffer plain, ByteBuffer encoded, int clevel, byte[] dictionary, Scratch scratch) {
    return switch (this) {
      case BLOSCLZ -> BloscLzEncoder.of(scratch).encode(plain, encoded, scratch);
      case LZ4 -> Lz4Block.encode(plain, encoded, 0);
      case LZ4HC -> Lz4Block.encode(plain, encoded, clevel);
      case ZLIB -> ZlibEncoder.of(scratch).encode(plain, encoded, clevel);
      case ZSTD -> ZstdEncoder.of(scratch).encode(plain, encoded, zstdLevel(clevel), dictionary);
    };
  }
}
