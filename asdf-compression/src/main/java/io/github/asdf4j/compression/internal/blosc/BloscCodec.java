package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.NamedCodec;
import io.github.asdf4j.compression.internal.common.PrefixedParts;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The label {@code blsc}: one bare Blosc1 chunk, or length-prefixed chunks as Abacus writes. */
public final class BloscCodec extends NamedCodec {
  static final String LABEL = "blsc";
  private static final Dialects DIALECTS =
      new Dialects(List.of("abacus", "asdf-compression", "asdf-cxx"), "abacus");

  public BloscCodec() {
    super(LABEL, BloscSettings.NAME);
  }

  @Override
  protected Optional<BlockEncoder> configure(CodecChoice choice) {
    return choice.dialect().isEmpty()
        ? Optional.empty()
        : Optional.of(new BloscEncoder(DIALECTS.isChunked(choice), BloscSettings.parse(choice)));
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    if (payload.size() >= ChunkHeader.BYTES) {
      ByteBuffer head = payload.read(0, ChunkHeader.BYTES);
      boolean fitsAsPrefix = Integer.toUnsignedLong(head.getInt(0)) < payload.size();
      ChunkHeader header = ChunkHeader.parse(head.order(ByteOrder.LITTLE_ENDIAN));
      // A bare chunk of the wrong size is still taken as one, for the sake of the message.
      if (header.startsChunkOf(payload.size()) && (header.size() == decodedSize || !fitsAsPrefix)) {
        return new BloscPieces(List.of(Chunk.blosc1(payload, header)), decodedSize);
      }
    }
    List<Chunk> chunks = new ArrayList<>();
    PrefixedParts.walk(
        ChunkHeader.FORMAT,
        payload,
        ChunkHeader.BYTES,
        (part, head) -> chunks.add(Chunk.blosc1(part, ChunkHeader.parse(head))));
    return new BloscPieces(chunks, decodedSize);
  }
}
