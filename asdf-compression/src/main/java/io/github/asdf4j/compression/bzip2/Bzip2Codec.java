package io.github.asdf4j.compression.bzip2;

import io.github.asdf4j.compression.common.LibraryStream;
import io.github.asdf4j.spi.BlockCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** The label {@code bzp2}: bzip2 streams. */
public final class Bzip2Codec implements BlockCodec {
  @Override
  public String label() {
    return "bzp2";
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
