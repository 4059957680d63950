package io.github.asdf4j.compression.blosc;

import io.github.asdf4j.compression.common.PrefixedParts;
import io.github.asdf4j.spi.BlockCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** The label {@code blsc}: one bare Blosc1 chunk, or length-prefixed chunks as Abacus writes. */
public final class BloscCodec implements BlockCodec {
  @Override
  public String label() {
    return "blsc";
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    if (payload.size() >= ChunkHeader.BYTES) {
      ByteBuffer head = payload.read(0, ChunkHeader.BYTES);
      boolean fitsAsPrefix = Integer.toUnsignedLong(head.getInt(0)) < payload.size();
      ChunkHeader header = ChunkHeader.parse(head.order(ByteOrder.LITTLE_ENDIAN));
      // A bare chunk of the wrong size is still taken as one, for the sake of the message.
      if (header.startsChunkOf(payload.size()) && (header.size() == decodedSize || !fitsAsPrefix)) {
        return new BloscPieces(List.of(new Chunk(payload, header)), decodedSize);
      }
    }
    List<Chunk> chunks = new ArrayList<>();
    PrefixedParts.walk(
        ChunkHeader.FORMAT,
        payload,
        ChunkHeader.BYTES,
        (part, head) -> chunks.add(new Chunk(part, ChunkHeader.parse(head))));
    return new BloscPieces(chunks, decodedSize);
  }
}
