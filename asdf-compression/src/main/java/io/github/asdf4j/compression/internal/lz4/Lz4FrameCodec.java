package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.plugin.WritingCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.util.Optional;
import java.util.Set;

/**
 * The label {@code lz4f}: LZ4 frames. Their blocks record no decoded size, so they read in order.
 */
public final class Lz4FrameCodec implements WritingCodec {
  static final String LABEL = "lz4f";

  @Override
  public String label() {
    return LABEL;
  }

  @Override
  public Set<String> codecNames() {
    return Set.of(LABEL);
  }

  @Override
  public Optional<BlockEncoder> encoder(CodecChoice choice) {
    if (!choice.name().equals(LABEL) || choice.tile().length > 0) {
      return Optional.empty();
    }
    choice.allowOnly("level");
    return Optional.of(new Lz4FrameEncoder(choice.integer("level", 0, 0, Lz4Block.MAX_LEVEL)));
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return Pieces.sequential(
        Lz4FrameStream.FORMAT, decodedSize, () -> new Lz4FrameStream(payload, decodedSize));
  }
}
