package io.github.asdf4j.compression.internal.xz;

import io.github.asdf4j.compression.internal.common.LibraryStream;
import io.github.asdf4j.internal.pieces.SequentialPieces;
import io.github.asdf4j.spi.BlockCodec;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.io.IOException;
import java.io.InputStream;
import org.tukaani.xz.MemoryLimitException;
import org.tukaani.xz.XZInputStream;

/** The label {@code xz}: .xz streams, with dictionaries of up to 256 MiB. */
public final class XzCodec implements BlockCodec {
  /** Four times the dictionary of the strongest preset, and room for the decoder's own state. */
  public static final int MEMORY_LIMIT_KIB = 257 << 10;

  private static final int STRONGEST_PRESET_BYTES = 65 << 20;

  @Override
  public String label() {
    return "xz";
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return new SequentialPieces(
        "xz",
        decodedSize,
        LibraryStream.opener("xz", payload, Library::decoder, Library::isMemoryLimit),
        STRONGEST_PRESET_BYTES,
        hasCheck(payload));
  }

  /** The low bits of the stream header's eighth byte name the check, which may be none. */
  private static boolean hasCheck(ByteSource payload) {
    return payload.size() >= 8 && (payload.read(7, 1).get() & 0x0F) != 0;
  }

  /** Apart, so that finding the codec loads none of the library's classes. */
  private static final class Library {
    static InputStream decoder(InputStream encoded) throws IOException {
      return new XZInputStream(encoded, MEMORY_LIMIT_KIB);
    }

    static boolean isMemoryLimit(IOException failure) {
      return failure instanceof MemoryLimitException;
    }
  }
}
