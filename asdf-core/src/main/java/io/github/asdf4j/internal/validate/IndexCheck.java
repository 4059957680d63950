package io.github.asdf4j.internal.validate;

import io.github.asdf4j.internal.layout.BlockChain;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.layout.ForeignBytes;
import io.github.asdf4j.spi.ByteSource;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Compares what follows the last block with the index that the blocks should have. */
final class IndexCheck {
  private static final int SPARE_BYTES = 64 << 10;
  private static final int BYTES_PER_ENTRY = 32;
  private static final Pattern ENTRY = Pattern.compile("[^\\s,\\[\\]-]++");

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
    } else if (!text.startsWith(BlockChain.INDEX_HEADER)) {
      return Optional.of(
          "the " + tail.size() + " bytes after the last block are neither a block nor the index");
    }
    int start = text.indexOf("---");
    int end = text.indexOf("\n...");
    if (start < 0 || end < start) {
      return Optional.of("the block index is cut short or damaged");
    }
    long foreign = ForeignBytes.in(tail, blocks.size()).size();
    if (foreign > 0) {
      return Optional.of("the " + foreign + " bytes after the block index are no part of ASDF");
    }
    return difference(ENTRY.matcher(text.substring(start, end).replaceAll("#.*", "")), blocks)
        .map(difference -> "the block index is stale: " + difference);
  }

  private static Optional<String> difference(Matcher entries, List<FileBlock> blocks) {
    int count = 0;
    for (; entries.find(); count++) {
      if (count < blocks.size()
          && !entries.group().equals(Long.toString(blocks.get(count).offset()))) {
        return Optional.of(
            "it does not put block " + count + " at byte " + blocks.get(count).offset());
      }
    }
    return count == blocks.size()
        ? Optional.empty()
        : Optional.of("its length is " + count + ", the number of blocks " + blocks.size());
  }
}
