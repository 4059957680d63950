package io.github.asdf4j.compression;

import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/** Adds up the bytes that are read from a source. */
public record CountingSource(ByteSource bytes, AtomicLong count) implements ByteSource {
  @Override
  public String name() {
    return bytes.name();
  }

  @Override
  public long size() {
    return bytes.size();
  }

  @Override
  public void read(long offset, ByteBuffer into) {
    count.addAndGet(into.remaining());
    bytes.read(offset, into);
  }
}
