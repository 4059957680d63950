package io.github.asdf4j.compression.internal.bzip2;

import io.github.asdf4j.compression.internal.common.LibraryStream;
import io.github.asdf4j.compression.internal.common.NamedCodec;
import io.github.asdf4j.internal.pieces.SequentialPieces;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.util.Optional;

/** The label {@code bzp2}: bzip2 streams. */
public final class Bzip2Codec extends NamedCodec {
  static final String LABEL = "bzp2";
  private static final int DECODER_BYTES = 5 << 20;

  public Bzip2Codec() {
    super(LABEL, "bzip2");
  }

  @Override
  protected Optional<BlockEncoder> configure(CodecChoice choice) {
    return Optional.of(new Bzip2Encoder(level(choice)));
  }

  /** Reads the codec's only option. */
  public static int level(CodecChoice choice) {
    choice.allowOnly("level");
    return choice.integer("level", 9, 1, 9);
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return new SequentialPieces(
        "bzip2",
        decodedSize,
        () -> LibraryStream.of("bzip2", payload, Bzip2Streams::decoder),
        DECODER_BYTES,
        true);
  }
}
