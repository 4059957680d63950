package io.github.asdf4j.compression.internal.zstd;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Decodes whole Zstandard frames in memory. For one thread at a time. */
public final class ZstdDecoder implements AutoCloseable {
  private static final String FORMAT = "zstd";

  private final ZstdDecompressCtx context;

  ZstdDecoder() {
    try {
      context = new ZstdDecompressCtx();
    } catch (LinkageError e) {
      throw unavailable(e);
    }
  }

  /** The decoder that a scratch keeps. The first one loads the native library. */
  public static ZstdDecoder of(Scratch scratch) {
    return scratch.state(ZstdDecoder.class, ZstdDecoder::new);
  }

  static AsdfIoException unavailable(LinkageError cause) {
    return new AsdfIoException(
        "zstd needs the native library of zstd-jni, which did not load (java.io.tmpdir must be"
            + " writable and allow programs to run)",
        new IOException(cause.toString().lines().findFirst().orElse(""), cause));
  }

  /** Decodes with a dictionary from now on. */
  void load(byte[] dictionary) {
    try {
      context.reset();
      context.loadDict(dictionary);
    } catch (ZstdException e) {
      throw Damage.in(FORMAT, e.getMessage(), e);
    }
  }

  /** Fills the rest of one direct buffer from the rest of another. */
  public void decode(ByteBuffer encoded, ByteBuffer decoded) {
    Damage.checkSize(FORMAT, decodeAtMost(encoded, decoded), decoded.remaining());
  }

  /** Decodes frames of unknown size, and returns the size. */
  public int decodeAtMost(ByteBuffer encoded, ByteBuffer decoded) {
    try {
      return context.decompressDirectByteBuffer(
          decoded,
          decoded.position(),
          decoded.remaining(),
          encoded,
          encoded.position(),
          encoded.remaining());
    } catch (ZstdException e) {
      throw Damage.in(FORMAT, e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
