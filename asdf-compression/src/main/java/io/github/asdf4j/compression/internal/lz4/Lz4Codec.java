package io.github.asdf4j.compression.internal.lz4;

import io.github.asdf4j.compression.internal.common.NamedCodec;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteOrder;
import java.util.Optional;

/** The label {@code lz4}: Python's length-prefixed blocks, or one frame as ASDF.jl can write. */
public final class Lz4Codec extends NamedCodec {
  static final String LABEL = "lz4";
  private static final int PYTHON_PIECE_BYTES = 4 << 20;
  private static final int MIN_PIECE_BYTES = 1 << 10;
  // The length of a larger piece could read as the magic of a frame.
  private static final int MAX_PIECE_BYTES = 64 << 20;

  public Lz4Codec() {
    super(LABEL, LABEL);
  }

  @Override
  protected Optional<BlockEncoder> configure(CodecChoice choice) {
    choice.allowOnly("level", "blocksize");
    return Optional.of(
        new Lz4PiecesEncoder(
            choice.integer("level", 0, 0, Lz4Block.MAX_LEVEL),
            choice.integer("blocksize", PYTHON_PIECE_BYTES, MIN_PIECE_BYTES, MAX_PIECE_BYTES)));
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    boolean frame =
        payload.size() >= Integer.BYTES
            && payload.read(0, Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN).getInt()
                == Lz4FrameStream.MAGIC;
    return frame
        ? new Lz4FrameCodec().open(payload, decodedSize)
        : new Lz4Pieces(payload, decodedSize);
  }
}
