package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.blosclz.BloscLz;
import io.github.asdf4j.compression.internal.common.Buffers;
import io.github.asdf4j.compression.internal.lz4.Lz4Block;
import io.github.asdf4j.compression.internal.snappy.Snappy;
import io.github.asdf4j.compression.internal.zlib.ZlibDecoder;
import io.github.asdf4j.compression.internal.zstd.ZstdDecoder;
import io.github.asdf4j.compression.internal.zstd.ZstdDictionaries;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/** The compressors of the streams in a block. */
enum StreamCodec {
  BLOSCLZ(0),
  /** Also LZ4HC, which writes the same format. */
  LZ4(1),
  SNAPPY(2),
  ZLIB(3),
  ZSTD(4);

  /** The top three bits of a header's flags. */
  final int number;

  StreamCodec(int number) {
    this.number = number;
  }

  static StreamCodec numbered(int number) {
    for (StreamCodec codec : values()) {
      if (codec.number == number) {
        return codec;
      }
    }
    throw new UnsupportedFeatureException("the Blosc chunk uses the unknown codec " + number);
  }

  /**
   * A buffer of the kind that {@link #decode} needs: Java works on arrays, native code does not.
   */
  ByteBuffer buffer(Scratch scratch, Buffers key, int size) {
    return this == BLOSCLZ || this == SNAPPY ? scratch.heap(key, size) : scratch.direct(key, size);
  }

  /** Fills exactly the rest of one buffer from the rest of another, and moves neither position. */
  void decode(ByteBuffer encoded, ByteBuffer decoded, Scratch scratch) {
    switch (this) {
      case BLOSCLZ -> BloscLz.decode(encoded, decoded);
      case LZ4 -> Lz4Block.decode(encoded, decoded);
      case SNAPPY -> Snappy.decode(encoded, decoded);
      case ZLIB -> ZlibDecoder.of(scratch).decode(encoded, decoded);
      case ZSTD -> ZstdDecoder.of(scratch).decode(encoded, decoded);
    }
  }

  /** The same with a dictionary, which only two of the codecs can refer to. */
  void decode(ByteBuffer dictionary, ByteBuffer encoded, ByteBuffer decoded, Scratch scratch) {
    switch (this) {
      case LZ4 -> Lz4Block.decodeAfter(dictionary, encoded, decoded, scratch);
      case ZSTD -> ZstdDictionaries.of(scratch).decode(dictionary, encoded, decoded);
      default -> decode(encoded, decoded, scratch);
    }
  }
}
