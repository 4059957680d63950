package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.compression.internal.blosc.Blosc2Settings;
import io.github.asdf4j.compression.internal.blosc.BloscPieces;
import io.github.asdf4j.compression.internal.blosc.Chunk;
import io.github.asdf4j.compression.internal.blosc.Dialects;
import io.github.asdf4j.compression.internal.common.NamedCodec;
import io.github.asdf4j.compression.internal.frame.Blosc2Encoder.Form;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.util.List;
import java.util.Optional;

/** The label {@code bls2}: one Blosc2 chunk, or one frame. */
public final class Bls2Codec extends NamedCodec {
  static final String LABEL = "bls2";
  private static final Dialects DIALECTS =
      new Dialects(List.of("asdf-compression", "asdf-cxx"), "asdf-cxx");

  public Bls2Codec() {
    super(LABEL, Blosc2Settings.NAME);
  }

  @Override
  protected Optional<BlockEncoder> configure(CodecChoice choice) {
    return choice.dialect().isEmpty() || choice.dialect().get().equals(Bsc2Codec.DIALECT)
        ? Optional.empty()
        : Optional.of(
            new Blosc2Encoder(
                DIALECTS.isChunked(choice) ? Form.FRAME : Form.CHUNK,
                Blosc2Settings.parse(choice)));
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return isFrame(payload)
        ? new Frame(payload).pieces(decodedSize)
        : new BloscPieces(List.of(Chunk.of(payload)), decodedSize);
  }

  /** Whether a payload is a frame, whose chunks joined are the data. */
  public static boolean isFrame(ByteSource payload) {
    return FrameHeader.starts(payload);
  }
}
