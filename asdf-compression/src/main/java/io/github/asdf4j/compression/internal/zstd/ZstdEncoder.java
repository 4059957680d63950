package io.github.asdf4j.compression.internal.zstd;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Encodes whole Zstandard frames in memory. For one thread at a time. */
public final class ZstdEncoder implements AutoCloseable {
  /** The fastest level. */
  public static final int MIN_LEVEL = -(1 << 17);

  /** The slowest level. */
  public static final int MAX_LEVEL = 22;

  private static final byte[] NO_DICTIONARY = {};

  private final ZstdCompressCtx context = newContext();
  private byte[] loaded = NO_DICTIONARY;
  private int loadedLevel;

  private ZstdEncoder() {}

  /** The encoder that a scratch keeps. The first one loads the native library. */
  public static ZstdEncoder of(Scratch scratch) {
    return scratch.state(ZstdEncoder.class, ZstdEncoder::new);
  }

  static ZstdCompressCtx newContext() {
    NativeLibrary.load();
    return new ZstdCompressCtx();
  }

  /** With enough room and a valid level, only memory can run out. */
  static LimitExceededException failure(ZstdException cause) {
    return new LimitExceededException("zstd could not compress: " + cause.getMessage());
  }

  /** The room that {@link #encode} needs. */
  public static long bound(int size) {
    return size + size / 256 + 64L;
  }

  /**
   * Encodes the rest of one direct buffer into the rest of another, and moves neither position.
   *
   * @param checksum whether the frame ends in one
   * @return the encoded size
   */
  public int encode(ByteBuffer plain, ByteBuffer encoded, int level, boolean checksum) {
    return encode(plain, encoded, level, checksum, NO_DICTIONARY);
  }

  /**
   * As the first form, without a checksum, and with a dictionary unless it is empty. The last one
   * stays loaded.
   */
  public int encode(ByteBuffer plain, ByteBuffer encoded, int level, byte[] dictionary) {
    return encode(plain, encoded, level, /* checksum= */ false, dictionary);
  }

  private int encode(
      ByteBuffer plain, ByteBuffer encoded, int level, boolean checksum, byte[] dictionary) {
    try {
      load(dictionary, level);
      return context
          .setLevel(level)
          .setChecksum(checksum)
          .compressDirectByteBuffer(
              encoded,
              encoded.position(),
              encoded.remaining(),
              plain,
              plain.position(),
              plain.remaining());
    } catch (ZstdException e) {
      reset();
      throw failure(e);
    }
  }

  /** The library prepares a dictionary once, for the level that is set at that time. */
  private void load(byte[] dictionary, int level) {
    if (Arrays.equals(dictionary, loaded) && (loaded.length == 0 || level == loadedLevel)) {
      return;
    }
    reset();
    if (dictionary.length > 0) {
      context.setLevel(level).loadDict(dictionary);
      loaded = dictionary.clone();
      loadedLevel = level;
    }
  }

  private void reset() {
    context.reset();
    loaded = NO_DICTIONARY;
  }

  @Override
  public void close() {
    context.close();
  }
}
