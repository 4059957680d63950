package io.github.asdf4j.internal.validate;

import io.github.asdf4j.spi.ByteSource;

/** The CRC that a list of checksums gives for a file. */
public final class Cksum {
  private Cksum() {}

  public static long of(ByteSource source) {
    return io.github.asdf4j.internal.io.Cksum.of(source);
  }
}
