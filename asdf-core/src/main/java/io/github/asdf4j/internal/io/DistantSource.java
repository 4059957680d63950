package io.github.asdf4j.internal.io;

import io.github.asdf4j.spi.ByteSource;

/** A source where each read costs a round trip. */
public interface DistantSource extends ByteSource {
  /** Fetches, side by side, a block header's worth of bytes at each of some ascending offsets. */
  void prefetch(long[] offsets);
}
