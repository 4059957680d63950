package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.compression.internal.zstd.ZstdEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;

/** How pages are compressed: with Zstandard at a level, or not at all. */
record PageCodec(CompressionCodec id, int level) {
  static PageCodec parse(@Nullable String text) {
    CodecChoice choice = new CodecChoice(text == null ? "zstd" : text, null);
    if (choice.name().equals("none")) {
      choice.allowOnly();
      return new PageCodec(CompressionCodec.UNCOMPRESSED, 0);
    } else if (!choice.name().equals("zstd")) {
      throw new IllegalArgumentException(
          "the codec of Parquet must be zstd[:level=N] or none, not '" + choice.name() + "'");
    }
    choice.allowOnly("level");
    return new PageCodec(
        CompressionCodec.ZSTD,
        choice.integer("level", 1, ZstdEncoder.MIN_LEVEL, ZstdEncoder.MAX_LEVEL));
  }

  /** Appends the rest of one direct buffer to another, and returns the size that it took. */
  int append(ByteBuffer plain, ByteBuffer into, Scratch scratch) {
    int size = plain.remaining();
    if (id == CompressionCodec.UNCOMPRESSED) {
      into.put(into.position(), plain, plain.position(), size);
    } else {
      // Most readers skip a page's CRC unless asked, but all of them check a frame's.
      size = ZstdEncoder.of(scratch).encode(plain, into, level, /* checksum= */ true);
    }
    into.position(into.position() + size);
    return size;
  }
}
