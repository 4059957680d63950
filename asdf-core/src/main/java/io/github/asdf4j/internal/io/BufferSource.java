package io.github.asdf4j.internal.io;

import java.nio.ByteBuffer;

/** Bytes in memory. */
public final class BufferSource implements MemorySource {
  private final String name;
  private final ByteBuffer bytes;

  public BufferSource(String name, ByteBuffer bytes) {
    this.name = name;
    this.bytes = bytes.slice();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long size() {
    return bytes.limit();
  }

  @Override
  public void read(long offset, ByteBuffer into) {
    RangeSource.check(this, offset, into.remaining());
    into.put(bytes.slice((int) offset, into.remaining()));
  }
}
