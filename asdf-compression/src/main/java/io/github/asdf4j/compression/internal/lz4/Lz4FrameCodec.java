package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.compression.internal.common.NamedCodec;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.util.Optional;

/**
 * The label {@code lz4f}: LZ4 frames. Their blocks record no decoded size, so they read in order.
 */
public final class Lz4FrameCodec extends NamedCodec {
  static final String LABEL = "lz4f";

  public Lz4FrameCodec() {
    super(LABEL, LABEL);
  }

  @Override
  protected Optional<BlockEncoder> configure(CodecChoice choice) {
    choice.allowOnly("level");
    return Optional.of(new Lz4FrameEncoder(choice.integer("level", 0, 0, Lz4Block.MAX_LEVEL)));
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return Pieces.sequential(
        Lz4FrameStream.FORMAT, decodedSize, () -> new Lz4FrameStream(payload, decodedSize));
  }
}
