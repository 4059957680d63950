package io.github.asdf4j.internal.io;

import io.github.asdf4j.spi.ByteSource;

/** A source where each read costs a round trip. */
public interface DistantSource extends ByteSource {
  /** Whether a source is distant, or a view of one that is. */
  static boolean isBehind(ByteSource source) {
    return source instanceof SourceView view
        ? isBehind(view.viewed())
        : source instanceof DistantSource;
  }

  /** Fetches, side by side, a block header's worth of bytes at each of some ascending offsets. */
  void prefetch(long[] offsets);
}
