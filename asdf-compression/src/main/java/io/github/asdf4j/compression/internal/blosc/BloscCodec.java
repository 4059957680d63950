package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.common.PrefixedParts;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.plugin.WritingCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The label {@code blsc}: one bare Blosc1 chunk, or length-prefixed chunks as Abacus writes. */
public final class BloscCodec implements WritingCodec {
  static final String LABEL = "blsc";
  private static final String NAME = "blosc";
  private static final String PREFIXED_DIALECT = "abacus";
  private static final List<String> DIALECTS =
      List.of(PREFIXED_DIALECT, "asdf-compression", "asdf-cxx");

  @Override
  public String label() {
    return LABEL;
  }

  @Override
  public Set<String> codecNames() {
    return Set.of(NAME);
  }

  @Override
  public Optional<BlockEncoder> encoder(CodecChoice choice) {
    if (!choice.name().equals(NAME) || choice.dialect().isEmpty() || choice.tile().length > 0) {
      return Optional.empty();
    }
    String dialect = choice.dialect().orElseThrow();
    if (!DIALECTS.contains(dialect)) {
      throw new IllegalArgumentException(
          "blosc has no dialect '" + dialect + "'; it has " + String.join(", ", DIALECTS));
    }
    BloscSettings settings = BloscSettings.parse(choice);
    if (dialect.equals(PREFIXED_DIALECT)) {
      return Optional.of(new PrefixedEncoder(settings));
    } else if (choice.text("chunksize").isPresent()) {
      throw new IllegalArgumentException(
          "blosc has no option 'chunksize' in the dialect " + dialect + ", which has one chunk");
    }
    return Optional.of(new BareEncoder(settings));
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
