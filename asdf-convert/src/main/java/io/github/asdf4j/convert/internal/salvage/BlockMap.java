package io.github.asdf4j.convert.internal.salvage;

import io.github.asdf4j.internal.layout.BlockHeader;
import io.github.asdf4j.internal.layout.BlockIndex;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where each numbered block of a damaged file starts. A block does not hold its own number, so the
 * map ends where the numbers would be a guess.
 */
final class BlockMap {
  private static final int WINDOW = 64 << 10;
  private static final int MAX_INDEX_BYTES = 32 << 20;

  private final ByteSource file;
  private final long treeEnd;
  private final Map<Long, Long> needed;
  private final List<Long> starts = new ArrayList<>();
  private long end;
  private boolean counted;
  private boolean streamed;
  private long unnumbered = -1;

  /** {@code needed} gives the bytes that the tree's arrays need of each block. */
  BlockMap(ByteSource file, long treeEnd, Map<Long, Long> needed) {
    this.file = file;
    this.treeEnd = treeEnd;
    this.needed = needed;
    this.end = file.size();
    List<Long> listed = readIndex();
    if (fits(listed)) {
      starts.addAll(listed);
      counted = true;
    } else {
      walk();
    }
  }

  int count() {
    return starts.size();
  }

  RawHeader header(int number) {
    return RawHeader.read(file, starts.get(number));
  }

  /** Where a block's room ends. */
  long limit(int number) {
    return number + 1 < count() ? starts.get(number + 1) : end;
  }

  /** Whether the last block of the map is certainly the last that was written. */
  boolean isCounted() {
    return counted;
  }

  boolean isStreamed(int number) {
    return streamed && number == count() - 1;
  }

  boolean mayBeCut(int number) {
    return limit(number) == file.size() && unnumbered < 0;
  }

  /** The offset of the first block whose number is unknown, or -1. */
  long unnumbered() {
    return unnumbered;
  }

  private List<Long> readIndex() {
    Optional<BlockIndex> found =
        BlockIndex.atEnd(file, treeEnd, WINDOW, MAX_INDEX_BYTES, c -> c < 127);
    end = found.map(BlockIndex::start).orElse(end);
    return found
        .filter(BlockIndex::whole)
        .map(BlockIndex::offsets)
        .filter(offsets -> !offsets.contains(-1L))
        .orElse(List.of());
  }

  /** An index may be stale or damaged itself: no header may lead to a block that it lacks. */
  private boolean fits(List<Long> listed) {
    Set<Long> known = new HashSet<>(listed);
    long earliest = treeEnd;
    boolean confirmed = false;
    for (long start : listed) {
      RawHeader header = RawHeader.read(file, start);
      if (start < earliest
          || start > end - BlockHeader.SIZE
          || (header.isSound()
              && !known.contains(header.end())
              && RawHeader.read(file, header.end()).hasMagic())) {
        return false;
      }
      confirmed |= header.hasMagic();
      earliest = start + BlockHeader.SIZE;
    }
    return confirmed && nextMagic(treeEnd, listed.get(0)) == listed.get(0);
  }

  private void walk() {
    long at = firstBlock();
    while (at < end) {
      RawHeader header = RawHeader.read(file, at);
      if (header.matchingMagic() < 3
          && nextMagic(at, end) == end
          && !needed.containsKey((long) count())) {
        end = at;
        return;
      }
      starts.add(at);
      boolean leadsOn =
          header.isSound()
              && (header.end() == end || RawHeader.read(file, header.end()).matchingMagic() >= 3);
      if (header.flagged()
          && header.matchingMagic() >= 3
          && header.label().isEmpty()
          && (header.used() == 0
              || header.used() >= file.size() - header.dataOffset()
              || !header.isSound())) {
        streamed = true;
        counted = true;
        end = file.size();
        return;
      } else if (leadsOn
          && nextMagic(header.dataOffset() + header.used(), header.end()) == header.end()) {
        at = header.end();
        counted = at == end && end < file.size();
      } else {
        at = skipDamage(header);
      }
    }
  }

  /** What looks like padding after the tree may be blocks that were wiped. */
  private long firstBlock() {
    long first = nextMagic(treeEnd, end);
    RawHeader header = RawHeader.read(file, first);
    if (first - treeEnd < BlockHeader.SIZE) {
      return first;
    } else if (RawHeader.read(file, treeEnd).matchingMagic() >= 3) {
      return treeEnd;
    }
    boolean padded =
        header.allocated() > header.used()
            && first - treeEnd < MAX_INDEX_BYTES
            && isBlank(file.read(treeEnd, (int) (first - treeEnd)))
            && first - treeEnd < BlockHeader.SIZE + header.used();
    boolean onlyFit =
        needed.getOrDefault(0L, -1L) == header.decoded()
            && Collections.frequency(needed.values(), header.decoded()) == 1;
    boolean unfilled =
        blocksBetween(treeEnd, first, 0, false) + blocksBetween(treeEnd, first, 0, true) == 0;
    return unfilled && (padded || onlyFit) ? first : treeEnd;
  }

  private static boolean isBlank(ByteBuffer bytes) {
    return IntStream.range(0, bytes.limit())
        .allMatch(i -> bytes.get(i) == 0 || bytes.get(i) == ' ');
  }

  /** Scans for the next block, and takes it only if a size accounts for each byte on the way. */
  private long skipDamage(RawHeader header) {
    long data = header.hasUsualSize() ? header.dataOffset() : header.offset() + BlockHeader.SIZE;
    long next = nextMagic(data, end);
    if (next == end || next - data == header.used() || next - data == header.allocated()) {
      return next;
    }
    boolean aligned = blocksBetween(header.offset(), next, count() - 1, false) == 0;
    int skipped = blocksBetween(header.offset(), next, count() - 1, aligned);
    if (skipped == 0) {
      // In a block that is cut short, a magic is part of the data.
      unnumbered =
          header.isSound() && header.used() == header.allocated() && header.end() > end ? -1 : next;
      return end;
    }
    for (int i = 1; i < skipped; i++) {
      starts.add(endOf(starts.get(count() - 1), count() - 1L, aligned));
    }
    return next;
  }

  /** Where an uncompressed block of the size that the tree needs would end. */
  private long endOf(long start, long number, boolean aligned) {
    int header = aligned ? BlockHeader.alignedSize(start) : BlockHeader.SIZE;
    return start + header + needed.getOrDefault(number, 0L);
  }

  /** How many uncompressed blocks of the sizes that the tree needs fill a gap exactly, or 0. */
  private int blocksBetween(long from, long to, long firstNumber, boolean aligned) {
    long at = from;
    long number = firstNumber;
    while (at < to && needed.containsKey(number)) {
      at = endOf(at, number++, aligned);
    }
    RawHeader found = RawHeader.read(file, to);
    return at == to && found.label().isEmpty() ? (int) (number - firstNumber) : 0;
  }

  /** The first magic that starts in a range, or the range's end. */
  private long nextMagic(long from, long to) {
    for (long at = from; at < Math.min(to, file.size()); at += WINDOW) {
      ByteBuffer bytes =
          file.read(at, (int) Math.min(Math.min(WINDOW, to - at) + 3, file.size() - at));
      for (int i = 0; i + 4 <= bytes.limit(); i++) {
        if (bytes.getInt(i) == BlockHeader.MAGIC) {
          return at + i;
        }
      }
    }
    return to;
  }
}
