package io.github.asdf4j;

import io.github.asdf4j.internal.layout.FileBlock;
import java.util.Optional;

/** The header of one binary block. */
public sealed interface Block permits FileBlock {
  /** The block's number in its file, from 0. */
  int index();

  /** The position of the block's header in its file. */
  long offset();

  /** The compression label without its padding, such as {@code lz4}; empty for none. */
  String label();

  /** The bytes that the data takes in the file. */
  long storedSize();

  /** The bytes after decoding. */
  long decodedSize();

  /** Whether the block runs to the end of the file. */
  boolean isStreamed();

  /** The MD5 checksum in hexadecimal, if the writer stored one. */
  Optional<String> checksum();

  /**
   * The codec and its settings, for people. It reads the codec's headers and decodes nothing.
   *
   * @throws AsdfException if the codec is missing or its headers are damaged
   */
  String describeCodec();
}
