package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.spi.ByteSource;
import org.jspecify.annotations.Nullable;

/** Where the stored chunks of one array are. Serves many threads. */
interface ChunkStore {
  /** The stored chunk that holds an element, for the caller to close; null if it is missing. */
  @Nullable ByteSource open(long[] element);
}
