package io.github.asdf4j.convert.internal.tree;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.file.TaggedStorage;
import java.util.List;
import java.util.Optional;

/**
 * An array that a plug-in stores in chunks.
 *
 * @param codec the codecs and the chunks' shape, for people
 * @param blocks the file's blocks that it uses; none if its chunks are in other files
 */
public record ChunkedArray(String codec, List<Block> blocks) {
  /** Empty for an array in one block, or inline. */
  public static Optional<ChunkedArray> of(NdArray array) {
    Origin origin = ((StridedArray) array).origin();
    if (!(origin.storage() instanceof TaggedStorage storage)) {
      return Optional.empty();
    }
    String codec = origin.pieces().description();
    try {
      return Optional.of(new ChunkedArray(codec, List.copyOf(storage.blocks())));
    } catch (AsdfException e) {
      throw origin.named(e);
    }
  }

  public long storedBytes() {
    return blocks.stream().mapToLong(Block::storedSize).sum();
  }
}
