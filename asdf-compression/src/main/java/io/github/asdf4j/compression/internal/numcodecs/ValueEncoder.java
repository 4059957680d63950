package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;

/** An encoder that is meant for some types of value only. */
interface ValueEncoder extends ChunkCodec.Encoder {
  /** Whether this is meant for such chunks. If not, it is never given them. */
  boolean suits(ChunkFormat plain);

  /** Whether this needs chunks of one little-endian array even where it is lossless. */
  default boolean needsShape() {
    return false;
  }
}
