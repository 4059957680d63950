package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.compression.internal.frame.FrameDialect;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.plugin.WritingCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The label {@code bls2}: one Blosc2 chunk, or one frame. */
public final class Bls2Codec implements WritingCodec {
  /** The label of both dialects. */
  public static final String LABEL = "bls2";

  private static final String CHUNK_DIALECT = "asdf-compression";
  private static final List<String> DIALECTS = List.of(CHUNK_DIALECT, FrameDialect.NAME);

  @Override
  public String label() {
    return LABEL;
  }

  @Override
  public Set<String> codecNames() {
    return Set.of(Blosc2Settings.NAME);
  }

  @Override
  public Optional<BlockEncoder> encoder(CodecChoice choice) {
    if (!choice.name().equals(Blosc2Settings.NAME)
        || choice.dialect().isEmpty()
        || choice.tile().length > 0) {
      return Optional.empty();
    }
    String dialect = choice.dialect().orElseThrow();
    if (!DIALECTS.contains(dialect)) {
      throw new IllegalArgumentException(
          "blosc2 has no dialect '" + dialect + "'; it has " + String.join(", ", DIALECTS));
    }
    Blosc2Settings settings = Blosc2Settings.parse(choice);
    if (dialect.equals(FrameDialect.NAME)) {
      return Optional.of(new FrameDialect(settings));
    } else if (choice.text("chunksize").isPresent()) {
      throw new IllegalArgumentException(
          "blosc2 has no option 'chunksize' in the dialect " + dialect + ", which has one chunk");
    }
    return Optional.of(new Bls2ChunkEncoder(settings));
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return FrameDialect.recognises(payload)
        ? FrameDialect.open(payload, decodedSize)
        : new BloscPieces(List.of(Chunk.of(payload)), decodedSize);
  }
}
