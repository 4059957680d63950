package io.github.asdf4j.internal.plugin;

import io.github.asdf4j.spi.BlockCodec;
import java.util.Optional;
import java.util.Set;

/** The codec of a label that is written as well as read. */
public interface WritingCodec extends BlockCodec {
  /** The names that users may choose to write with this codec, for messages. */
  Set<String> codecNames();

  /**
   * The encoder for a choice, or empty if its name, dialect and tile are for another codec.
   *
   * @throws IllegalArgumentException if the choice is for this codec but has a wrong option
   */
  Optional<BlockEncoder> encoder(CodecChoice choice);
}
