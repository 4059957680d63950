package io.github.asdf4j.internal.io;

import io.github.asdf4j.spi.ByteSource;

/** A source whose bytes are those of another, and as near or far. */
public interface SourceView extends ByteSource {
  ByteSource viewed();
}
