package io.github.asdf4j.internal.io;

import io.github.asdf4j.spi.ByteSource;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A buffered stream over a source, for decoders that take streams. */
public final class SourceStream extends InputStream {
  private static final int BUFFER_BYTES = 128 << 10;

  private final ByteSource source;
  private final ByteBuffer buffer;
  private long fetched;

  public SourceStream(ByteSource source) {
    this.source = source;
    this.buffer = ByteBuffer.allocate((int) Math.min(source.size(), BUFFER_BYTES)).limit(0);
  }

  private boolean refill() {
    if (!buffer.hasRemaining() && fetched < source.size()) {
      buffer.clear().limit((int) Math.min(buffer.capacity(), source.size() - fetched));
      source.read(fetched, buffer);
      fetched += buffer.flip().limit();
    }
    return buffer.hasRemaining();
  }

  @Override
  public int read() {
    return refill() ? buffer.get() & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    if (length > 0 && !refill()) {
      return -1;
    }
    int count = Math.min(length, buffer.remaining());
    buffer.get(into, offset, count);
    return count;
  }

  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, source.size() - fetched + buffer.remaining());
  }
}
