package io.github.asdf4j.internal.layout;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.internal.io.SourceStream;
import io.github.asdf4j.internal.pieces.SequentialPieces;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.plugin.WritingCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** The label {@code zlib}: one RFC 1950 stream. */
final class ZlibCodec implements WritingCodec {
  static final String LABEL = "zlib";
  private static final int MAX_RATIO = 1032;
  private static final int INPUT_BYTES = 128 << 10;

  @Override
  public String label() {
    return LABEL;
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    if (decodedSize / MAX_RATIO > payload.size()) {
      throw new DamagedFileException(
          "it claims "
              + decodedSize
              + " decoded bytes, more than "
              + payload.size()
              + " bytes of zlib data can hold");
    }
    return new SequentialPieces(LABEL, decodedSize, () -> inflate(payload), 3L * INPUT_BYTES, true);
  }

  @Override
  public Set<String> codecNames() {
    return Set.of(LABEL);
  }

  @Override
  public Optional<BlockEncoder> encoder(CodecChoice choice) {
    if (!choice.name().equals(LABEL) || choice.tile().length > 0) {
      return Optional.empty();
    }
    choice.allowOnly("level");
    return Optional.of(new ZlibEncoder(choice.integer("level", 6, 0, 9)));
  }

  private static InputStream inflate(ByteSource payload) {
    int inputBytes = (int) Math.min(payload.size() + 1, INPUT_BYTES);
    return new InflaterInputStream(new SourceStream(payload), new Inflater(), inputBytes) {
      @Override
      public void close() {
        inf.end();
      }
    };
  }
}
