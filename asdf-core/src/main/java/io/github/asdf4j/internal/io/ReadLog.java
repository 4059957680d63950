package io.github.asdf4j.internal.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.CRC32C;

/**
 * What the first reads of a file gave. A new modification time may mean a touch, an appended row or
 * other content, and only reading again tells which.
 */
final class ReadLog {
  private static final int MAX_BYTES = 32 << 20;
  private static final int MAX_READS = 1 << 12;

  private record Read(long offset, int length, long crc) {}

  interface Reader {
    void read(long offset, ByteBuffer into) throws IOException;
  }

  private final Set<Read> reads = new HashSet<>();
  private long bytes;
  private volatile boolean complete = true;

  /** Records the bytes of a buffer from {@code start} to its limit. */
  void add(long offset, ByteBuffer buffer, int start) {
    int length = buffer.limit() - start;
    if (complete && length <= MAX_BYTES) {
      add(new Read(offset, length, crc(buffer.slice(start, length))));
    } else {
      complete = false;
    }
  }

  private synchronized void add(Read read) {
    if (reads.size() == MAX_READS || bytes > MAX_BYTES) {
      complete = false;
    } else if (reads.add(read)) {
      bytes += read.length;
    }
  }

  /** Whether every read so far is recorded. */
  boolean isComplete() {
    return complete;
  }

  synchronized boolean agreesWith(Reader file) throws IOException {
    for (Read read : reads) {
      ByteBuffer again = Memory.allocate(read.length, ByteBuffer::allocate);
      file.read(read.offset, again);
      if (crc(again.flip()) != read.crc) {
        return false;
      }
    }
    return true;
  }

  private static long crc(ByteBuffer bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return crc.getValue();
  }
}
