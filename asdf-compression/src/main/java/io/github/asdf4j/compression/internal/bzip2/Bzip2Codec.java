package io.github.asdf4j.compression.internal.bzip2;

import io.github.asdf4j.compression.internal.common.LibraryStream;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.plugin.WritingCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** The label {@code bzp2}: bzip2 streams. */
public final class Bzip2Codec implements WritingCodec {
  static final String LABEL = "bzp2";
  private static final String NAME = "bzip2";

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
    if (!choice.name().equals(NAME) || choice.tile().length > 0) {
      return Optional.empty();
    }
    choice.allowOnly("level");
    return Optional.of(new Bzip2Encoder(choice.integer("level", 9, 1, 9)));
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return LibraryStream.pieces("bzip2", payload, decodedSize, Library::decoder, failure -> false);
  }

  /** Apart, so that finding the codec loads none of the library's classes. */
  private static final class Library {
    static InputStream decoder(InputStream encoded) throws IOException {
      return new BZip2CompressorInputStream(encoded, /* decompressConcatenated= */ true);
    }
  }
}
