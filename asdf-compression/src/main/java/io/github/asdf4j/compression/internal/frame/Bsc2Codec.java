package io.github.asdf4j.compression.internal.frame;

import io.github.asdf4j.compression.internal.blosc.Blosc2Settings;
import io.github.asdf4j.compression.internal.common.NamedCodec;
import io.github.asdf4j.compression.internal.frame.Blosc2Encoder.Form;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.util.Optional;

/** The label {@code bsc2} of AbacusAurora: one Blosc2 frame. */
public final class Bsc2Codec extends NamedCodec {
  static final String LABEL = "bsc2";
  static final String DIALECT = "abacus";

  // The sizes that abacusutils writes.
  private static final int BLOCK_SIZE = 1 << 20;
  private static final int CHUNK_SIZE = 16 << 20;

  public Bsc2Codec() {
    super(LABEL, Blosc2Settings.NAME);
  }

  @Override
  protected Optional<BlockEncoder> configure(CodecChoice choice) {
    return choice
        .dialect()
        .filter(DIALECT::equals)
        .map(
            dialect ->
                new Blosc2Encoder(
                    Form.ABACUS_FRAME, Blosc2Settings.parse(choice, BLOCK_SIZE, CHUNK_SIZE)));
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return new Frame(payload).pieces(decodedSize);
  }
}
