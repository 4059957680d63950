package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.internal.blosc.Chunk;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.compression.spi.ChunkCodec;
import io.github.asdf4j.compression.spi.ChunkFormat;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** Decodes a Blosc chunk of either generation, which describes itself. */
record BloscDecoder(String id, Function<ByteBuffer, Chunk> opener) implements ChunkCodec.Decoder {
  @Override
  public void decode(ByteBuffer encoded, ChunkFormat plain, ByteBuffer into, Scratch scratch) {
    Chunk chunk = opener.apply(encoded);
    if (chunk.size() > into.remaining()) {
      Damage.checkSize(id, chunk.size(), into.remaining());
    }
    chunk.decodeRange(0, chunk.size(), scratch, (offset, run) -> into.put(run));
  }

  /** Decodes only the blocks that a range of the chunk touches. */
  boolean decodeRange(
      ByteBuffer encoded, ChunkFormat plain, int from, int to, Scratch scratch, Pieces.Sink sink) {
    Chunk chunk = opener.apply(encoded);
    Damage.checkSize(id, chunk.size(), plain.size());
    chunk.decodeRange(from, to, scratch, sink);
    return true;
  }

  int typeSize(ByteBuffer encoded) {
    return opener.apply(encoded).typeSize();
  }
}
