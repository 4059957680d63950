package io.github.asdf4j.spi;

import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;

/**
 * Decodes, and perhaps encodes, the blocks of one compression label. Found by {@link
 * ServiceLoader}.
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

  /** The names that users may choose to write with this codec, for messages. */
  default Set<String> codecNames() {
    return Set.of();
  }

  /**
   * The encoder for a choice, or empty if its name, dialect and tile are for another codec.
   *
   * @throws IllegalArgumentException if the choice is for this codec but has a wrong option
   */
  default Optional<BlockEncoder> encoder(CodecChoice choice) {
    return Optional.empty();
  }
}
