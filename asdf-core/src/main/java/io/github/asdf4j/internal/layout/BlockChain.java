package io.github.asdf4j.internal.layout;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.check.ListedCrc;
import io.github.asdf4j.internal.io.DistantSource;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of a file, found by walking their headers. The index at the end is only a hint, so it
 * is never used to find them. Damage ends the chain but leaves the blocks before it readable.
 */
public final class BlockChain {
  private static final int SCAN_BYTES = 64 << 10;

  private final ByteSource source;
  private final BlockContext context;
  private final List<FileBlock> blocks = new ArrayList<>();
  private @Nullable String damage;
  private @Nullable String unknownTail;
  private long tailBytes;

  public BlockChain(
      ByteSource source, long start, TreeNode tree, ReadOptions options, ListedCrc listedCrc) {
    this.source = source;
    this.context = BlockContext.of(source, tree, options, listedCrc);
    if (source instanceof DistantSource distant) {
      prefetch(distant, start);
    }
    try {
      walk(start);
    } catch (DamagedFileException e) {
      damage = e.getMessage();
    }
  }

  /** Fetches ahead where the index says that headers are. A wrong index only wastes time. */
  private static void prefetch(DistantSource source, long treeEnd) {
    BlockIndex.atEnd(
            source,
            treeEnd,
            2 << 10,
            512 << 10,
            c -> c == '\n' || c == '\r' || (c >= ' ' && c <= '~'))
        .ifPresent(
            index ->
                source.prefetch(
                    index.offsets().stream()
                        .mapToLong(Long::longValue)
                        .filter(at -> at >= treeEnd && at < source.size())
                        .sorted()
                        .toArray()));
  }

  static boolean isBlank(byte b) {
    return b == 0 || b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }

  private void walk(long start) {
    long at = firstBlock(start);
    boolean padded = at != start;
    while (at < source.size()) {
      ByteBuffer bytes = readUpTo(at, BlockHeader.SIZE);
      int matching = matchingMagicBytes(bytes, 0);
      if (matching < Math.min(4, bytes.limit())) {
        tailBytes = source.size() - at;
        checkTail(at, bytes, matching, padded);
        return;
      }
      BlockHeader header = BlockHeader.parse(bytes, blocks.size(), at, source.size());
      long remaining = source.size() - header.dataOffset();
      if (header.used() <= remaining) {
        blocks.add(new FileBlock(blocks.size(), header, context));
      }
      if (header.allocated() > remaining) {
        int index = header.used() <= remaining ? blocks.size() - 1 : blocks.size();
        throw new DamagedFileException(
            "the file is truncated: block "
                + index
                + " needs "
                + header.allocated()
                + " bytes, but "
                + remaining
                + " remain");
      }
      padded |= header.allocated() > header.used();
      at = header.dataOffset() + header.allocated();
    }
  }

  /** Skips the padding after the tree, which may hold anything but the magic. */
  private long firstBlock(long start) {
    boolean blankSoFar = true;
    int length = BlockHeader.SIZE;
    for (long at = start; at < source.size(); at += length, length = SCAN_BYTES) {
      ByteBuffer bytes = readUpTo(at, length + 3);
      for (int i = 0; i < Math.min(length, bytes.limit()); i++) {
        byte b = bytes.get(i);
        if (b == (byte) 0xD3 || blankSoFar) {
          int matching = matchingMagicBytes(bytes, i);
          // Skipping a spoilt magic would give every later block the wrong number.
          if (matching == Math.min(4, bytes.limit() - i) || (matching == 3 && blankSoFar)) {
            return at + i;
          }
          blankSoFar &= isBlank(b);
        }
      }
    }
    return source.size();
  }

  private static int matchingMagicBytes(ByteBuffer bytes, int at) {
    int matching = 0;
    for (int i = 0; i < 4 && at + i < bytes.limit(); i++) {
      matching += bytes.get(at + i) == (byte) (BlockHeader.MAGIC >>> (24 - 8 * i)) ? 1 : 0;
    }
    return matching;
  }

  private void checkTail(long at, ByteBuffer bytes, int matching, boolean padded) {
    if (matching == 3) {
      throw new DamagedFileException(
          "block " + blocks.size() + " at byte " + at + " has a damaged magic");
    }
    String text = StandardCharsets.ISO_8859_1.decode(bytes).toString();
    if (text.startsWith(BlockIndex.HEADER)) {
      if (padded) {
        checkNoneSkipped(at);
      }
    } else if (text.length() == BlockHeader.SIZE) {
      unknownTail = "the bytes at " + at + " are neither a block nor the block index";
    }
  }

  /** Damage can hide a block in what then looks like padding, and only the index shows it. */
  private void checkNoneSkipped(long indexOffset) {
    ByteBuffer bytes = readUpTo(indexOffset, SCAN_BYTES + 24 * Math.min(blocks.size(), 1 << 22));
    String text = StandardCharsets.ISO_8859_1.decode(bytes).toString();
    List<Long> offsets = BlockIndex.parse(indexOffset, text).offsets();
    int count = blocks.size();
    if (count > 0
        && offsets.size() > count
        && offsets.get(offsets.size() - 1) == blocks.get(count - 1).offset()
        && offsets.stream().distinct().count() == offsets.size()) {
      int agreed = 0;
      while (agreed < count && offsets.get(agreed) == blocks.get(agreed).offset()) {
        agreed++;
      }
      blocks.subList(agreed, count).clear();
      throw new DamagedFileException(
          "the block index lists "
              + offsets.size()
              + " blocks, but the headers lead to "
              + count
              + ", so block "
              + agreed
              + " is lost");
    }
  }

  private ByteBuffer readUpTo(long at, int length) {
    return source.read(at, (int) Math.min(length, source.size() - at));
  }

  /** All blocks, if the chain is whole. */
  public List<FileBlock> all() {
    if (damage != null) {
      throw new DamagedFileException(damage);
    }
    return Collections.unmodifiableList(blocks);
  }

  /** The blocks before any damage. */
  public List<FileBlock> intact() {
    return Collections.unmodifiableList(blocks);
  }

  /** What ended the chain early, if anything did. */
  public @Nullable String damage() {
    return damage;
  }

  /** The bytes after the last block. */
  public ByteSource tail() {
    return source.range(source.size() - tailBytes, tailBytes);
  }

  /** A block by its number. A negative one counts from the end. */
  public FileBlock get(long number) {
    if (number >= 0 && number < blocks.size()) {
      return blocks.get((int) number);
    }
    int count = all().size();
    if (number < 0 && number >= -count && unknownTail == null) {
      return blocks.get(count + (int) number);
    }
    String held = count == 0 ? "no blocks" : count == 1 ? "1 block" : count + " blocks";
    throw new DamagedFileException(
        "block "
            + number
            + " is needed, but the file has "
            + held
            + (unknownTail == null ? "" : ", and " + unknownTail));
  }

  public void close() {
    blocks.forEach(FileBlock::close);
    context.spill().close();
  }
}
