package io.github.asdf4j.compression.internal.zarr;

import java.util.StringJoiner;

/** How the files of chunks are named: {@code 2.0.1}, or with a prefix, {@code c/2/0/1}. */
record ChunkKeys(boolean prefixed, String separator) {
  String of(long[] cell) {
    StringJoiner key = new StringJoiner(separator).setEmptyValue("0");
    if (prefixed) {
      key.add("c");
    }
    for (long index : cell) {
      key.add(Long.toString(index));
    }
    return key.toString();
  }
}
