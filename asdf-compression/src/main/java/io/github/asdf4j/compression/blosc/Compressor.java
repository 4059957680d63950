package io.github.asdf4j.compression.blosc;

import io.github.asdf4j.compression.blosclz.BloscLzEncoder;
import io.github.asdf4j.compression.lz4.Lz4Block;
import io.github.asdf4j.compression.zlib.ZlibEncoder;
import io.github.asdf4j.compression.zstd.ZstdEncoder;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** What a {@code cname} names. A {@code clevel} means to each what it does in c-blosc. */
enum Compressor {
  BLOSCLZ(StreamCodec.BLOSCLZ),
  LZ4(StreamCodec.LZ4),
  LZ4HC(StreamCodec.LZ4),
  ZLIB(StreamCodec.ZLIB),
  ZSTD(StreamCodec.ZSTD);

  private static final List<String> NAMES =
      Arrays.stream(values()).map(value -> value.name().toLowerCase(Locale.ROOT)).toList();

  final StreamCodec format;

  Compressor(StreamCodec format) {
    this.format = format;
  }

  static void check(String cname) {
    if (!NAMES.contains(cname)) {
      throw new IllegalArgumentException(
          "the option cname of blosc must be one of "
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

  /** The most that any of them adds to so many bytes. */
  static long slack(int size) {
    return ZlibEncoder.bound(size) - size;
  }

  /**
   * Encodes the rest of one direct buffer into the rest of another, and moves neither position.
   *
   * @param clevel from 1 to 9
   * @return the encoded size
   */
  int encode(ByteBuffer plain, ByteBuffer encoded, int clevel, Scratch scratch) {
    return switch (this) {
      case BLOSCLZ -> BloscLzEncoder.of(scratch).encode(plain, encoded, scratch);
      case LZ4 -> Lz4Block.encode(plain, encoded, 0);
      case LZ4HC -> Lz4Block.encode(plain, encoded, clevel);
      case ZLIB -> ZlibEncoder.of(scratch).encode(plain, encoded, clevel);
      case ZSTD ->
          ZstdEncoder.of(scratch)
              .encode(plain, encoded, clevel < 9 ? 2 * clevel - 1 : ZstdEncoder.MAX_LEVEL);
    };
  }
}
