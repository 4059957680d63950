package io.github.asdf4j.compression.internal.zstd;

import com.github.luben.zstd.Zstd;
import io.github.asdf4j.spi.Scratch;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Trains Zstandard dictionaries, and decodes whole frames that use one, between direct buffers
 * whose positions do not move. The last dictionary stays loaded. For one thread at a time.
 */
public final class ZstdDictionaries implements AutoCloseable {
  private static final int SAMPLE_BYTES = 2 << 10;
  private static final int MIN_SAMPLES = 16;

  private final ZstdDecoder decoder = new ZstdDecoder();
  private byte[] loaded = {};

  private ZstdDictionaries() {}

  /** The instance that a scratch keeps. */
  public static ZstdDictionaries of(Scratch scratch) {
    return scratch.state(ZstdDictionaries.class, ZstdDictionaries::new);
  }

  /** A dictionary for data like the rest of a buffer; empty if nothing can be learnt from it. */
  public static byte[] train(ByteBuffer data, int maxBytes) {
    byte[][] samples = new byte[data.remaining() / SAMPLE_BYTES][SAMPLE_BYTES];
    if (samples.length < MIN_SAMPLES) {
      return new byte[0];
    }
    for (byte[] sample : samples) {
      data.get(sample);
    }
    byte[] dictionary = new byte[maxBytes];
    NativeLibrary.load();
    long size = Zstd.trainFromBuffer(samples, dictionary);
    return Arrays.copyOf(dictionary, Zstd.isError(size) ? 0 : (int) size);
  }

  /** Fills the rest of one buffer from the rest of another. */
  public void decode(ByteBuffer dictionary, ByteBuffer encoded, ByteBuffer decoded) {
    if (!dictionary.equals(ByteBuffer.wrap(loaded))) {
      byte[] copy = new byte[dictionary.remaining()];
      dictionary.get(dictionary.position(), copy);
      loaded = new byte[0];
      decoder.load(copy);
      loaded = copy;
    }
    decoder.decode(encoded, decoded);
  }

  @Override
  public void close() {
    decoder.close();
  }
}
