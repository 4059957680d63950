package io.github.asdf4j.compression.lz4;

import io.github.asdf4j.spi.BlockCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteOrder;

/** The label {@code lz4}: Python's length-prefixed blocks, or one frame as ASDF.jl can write. */
public final class Lz4Codec implements BlockCodec {
  @Override
  public String label() {
    return "lz4";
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
