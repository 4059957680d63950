package io.github.asdf4j.compression.internal.zstd;

import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;

/** Decodes whole Zstandard frames in memory. For one thread at a time. */
public final class ZstdDecoder implements AutoCloseable {
  private static final String FORMAT = "zstd";

  private final ZstdDecompressCtx context;

  ZstdDecoder() {
    NativeLibrary.load();
    context = new ZstdDecompressCtx();
  }

  /** The decoder that a scratch keeps. The first one loads the native library. */
  public static ZstdDecoder of(Scratch scratch) {
    return scratch.state(ZstdDecoder.class, ZstdDecoder::new);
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
