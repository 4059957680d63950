package io.github.asdf4j.convert.internal.salvage;

import io.github.asdf4j.internal.io.RangeSource;
import io.github.asdf4j.internal.layout.BlockHeader;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A damaged file seen with a sound chain: intact blocks keep their numbers, and others are empty.
 */
final class MendedSource implements ByteSource {
  private final String name;
  private final NavigableMap<Long, ByteSource> parts = new TreeMap<>();
  private long size;

  MendedSource(ByteSource file, long treeEnd, List<BlockState> blocks) {
    name = file.name();
    add(file.range(0, treeEnd));
    for (BlockState state : blocks) {
      if (state instanceof BlockState.Intact block) {
        RawHeader header = block.header();
        add(
            ByteSource.of(
                name,
                BlockHeader.encode(
                    block.streamed(),
                    header.label(),
                    block.payload().size(),
                    block.decoded(),
                    header.checksum())));
        add(block.payload());
      } else {
        add(ByteSource.of(name, BlockHeader.encode(false, "", 0, 0, "")));
      }
    }
  }

  private void add(ByteSource part) {
    parts.put(size, part);
    size += part.size();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public long size() {
    return size;
  }

  @Override
  public void read(long offset, ByteBuffer into) {
    RangeSource.check(this, offset, into.remaining());
    long at = offset;
    while (into.hasRemaining()) {
      Map.Entry<Long, ByteSource> part = Objects.requireNonNull(parts.floorEntry(at));
      long within = at - part.getKey();
      int length = (int) Math.min(into.remaining(), part.getValue().size() - within);
      part.getValue().read(within, into.slice(into.position(), length));
      into.position(into.position() + length);
      at += length;
    }
  }
}
