package io.github.asdf4j.compression.internal.blosc;

import io.github.asdf4j.internal.plugin.CodecChoice;
import java.util.List;

/**
 * The dialects in which a Blosc codec is written under a label of its own.
 *
 * @param chunked the one that has many chunks in a block, where the others have one
 */
public record Dialects(List<String> names, String chunked) {
  /** Whether a choice names the chunked dialect. It must name one, with options that suit it. */
  public boolean isChunked(CodecChoice choice) {
    String dialect = choice.dialect().orElseThrow();
    if (!names.contains(dialect)) {
      throw new IllegalArgumentException(
          choice.name() + " has no dialect '" + dialect + "'; it has " + String.join(", ", names));
    } else if (!dialect.equals(chunked) && choice.text("chunksize").isPresent()) {
      throw new IllegalArgumentException(
          "%s has no option 'chunksize' in the dialect %s, which has one chunk"
              .formatted(choice.name(), dialect));
    }
    return dialect.equals(chunked);
  }
}
