package io.github.asdf4j.internal.check;

import java.nio.ByteBuffer;

/** A checksum that takes its bytes in order, and knows what it should come to. */
public interface Checksum {
  /** Takes the remaining bytes of a buffer. */
  void update(ByteBuffer bytes);

  /** Throws if the bytes, which have all been taken, were damaged. */
  void compare();
}
