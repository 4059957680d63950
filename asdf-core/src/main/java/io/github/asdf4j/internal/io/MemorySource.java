package io.github.asdf4j.internal.io;

import io.github.asdf4j.spi.ByteSource;

/** A source whose bytes are in memory, and so not worth a copy. */
public interface MemorySource extends ByteSource {}
