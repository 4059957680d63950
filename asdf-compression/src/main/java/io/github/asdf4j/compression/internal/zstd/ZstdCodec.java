package io.github.asdf4j.compression.internal.zstd;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdIOException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.github.asdf4j.compression.internal.common.LibraryStream;
import io.github.asdf4j.compression.internal.common.NamedCodec;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** The label {@code zstd}: Zstandard frames, with windows of up to 128 MiB. */
public final class ZstdCodec extends NamedCodec {
  static final String LABEL = "zstd";

  public ZstdCodec() {
    super(LABEL, LABEL);
  }

  @Override
  protected Optional<BlockEncoder> configure(CodecChoice choice) {
    return Optional.of(new ZstdFrameEncoder(level(choice)));
  }

  /** Reads the codec's only option. */
  public static int level(CodecChoice choice) {
    choice.allowOnly("level");
    return choice.integer("level", 3, ZstdEncoder.MIN_LEVEL, ZstdEncoder.MAX_LEVEL);
  }

  @Override
  public Pieces open(ByteSource payload, long decodedSize) {
    return Pieces.sequential(
        LABEL,
        decodedSize,
        LibraryStream.opener(LABEL, payload, Library::decoder, Library::isMemoryLimit));
  }

  /** Apart, so that finding the codec loads none of the library's classes. */
  private static final class Library {
    static InputStream decoder(InputStream encoded) throws IOException {
      NativeLibrary.load();
      return new ZstdInputStreamNoFinalizer(encoded);
    }

    static boolean isMemoryLimit(IOException failure) {
      return failure instanceof ZstdIOException refusal
          && refusal.getErrorCode() == Zstd.errFrameParameterWindowTooLarge();
    }
  }
}
