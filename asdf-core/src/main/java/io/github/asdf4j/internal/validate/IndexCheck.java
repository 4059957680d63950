package io.github.asdf4j.internal.validate;

import io.github.asdf4j.internal.layout.BlockChain;
import io.github.asdf4j.internal.layout.BlockIndex;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.layout.ForeignBytes;
import io.github.asdf4j.spi.ByteSource;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;

/** Compares what follows the last block with the index that the blocks should have. */
final class IndexCheck {
  private static final int SPARE_BYTES = 64 << 10;
  private static final int BYTES_PER_ENTRY = 32;

  private IndexCheck() {}

  static Optional<String> warning(BlockChain chain) {
    ByteSource tail = chain.tail();
    List<FileBlock> blocks = chain.intact();
    long wanted = Math.min(1 << 30, SPARE_BYTES + (long) BYTES_PER_ENTRY * blocks.size());
    String text =
        StandardCharsets.ISO_8859_1
            .decode(tail.read(0, (int) Math.min(tail.size(), wanted)))
            .toString();
    if (text.trim().isEmpty()) {
      return Optional.empty();
    } else if (!text.startsWith(BlockIndex.HEADER)) {
      return Optional.of(
          "the " + tail.size() + " bytes after the last block are neither a block nor the index");
    }
    BlockIndex index = BlockIndex.parse(0, text);
    if (!index.whole()) {
      return Optional.of("the block index is cut short or damaged");
    }
    long foreign = ForeignBytes.in(tail, blocks.size()).size();
    if (foreign > 0) {
      return Optional.of("the " + foreign + " bytes after the block index are no part of ASDF");
    }
    return difference(index.offsets(), blocks)
        .map(difference -> "the block index is stale: " + difference);
  }

  private static Optional<String> difference(List<Long> offsets, List<FileBlock> blocks) {
    int count = offsets.size();
    for (int i = 0; i < Math.min(count, blocks.size()); i++) {
      if (offsets.get(i) != blocks.get(i).offset()) {
        return Optional.of("it does not put block " + i + " at byte " + blocks.get(i).offset());
      }
    }
    return count == blocks.size()
        ? Optional.empty()
        : Optional.of("its length is " + count + ", the number of blocks " + blocks.size());
  }
}
