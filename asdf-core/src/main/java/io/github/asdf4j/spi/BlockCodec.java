package io.github.asdf4j.spi;

import java.util.ServiceLoader;

/**
 * Decodes the blocks of one compression label. Found by {@link ServiceLoader}.
 *
 * <p>To write with a new compressor, implement {@code ChunkCodec} of asdf-compression instead: its
 * blocks name their own codec, and need no new label.
 */
public interface BlockCodec {
  /** The label without its padding, such as {@code lz4}. */
  String label();

  /**
   * Reads as much of a payload's headers as it takes to find its pieces. Decodes nothing. The
   * caller adds the file and block to the message of any exception.
   *
   * @param payload the stored bytes of one block
   * @param decodedSize what the block's header claims; the caller checks it against the result
   */
  Pieces open(ByteSource payload, long decodedSize);
}
