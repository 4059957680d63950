package io.github.asdf4j.compression.lz4;

import io.github.asdf4j.spi.BlockCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;

/**
 * The label {@code lz4f}: LZ4 frames. Their blocks record no decoded size, so they read in order.
 */
public final class Lz4FrameCodec implements BlockCodec {
  @Override
  public String label() {
    return "lz4f";
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return Pieces.sequential(
        Lz4FrameStream.FORMAT, decodedSize, () -> new Lz4FrameStream(payload, decodedSize));
  }
}
