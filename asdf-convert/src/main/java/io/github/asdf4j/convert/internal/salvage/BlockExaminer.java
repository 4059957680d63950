package io.github.asdf4j.convert.internal.salvage;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.ncdx.DamagedNcdx;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.layout.BlockCodecs;
import io.github.asdf4j.internal.layout.BlockHeader;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Decides what can be trusted of each block. It owns the decoders of the partly intact ones. */
final class BlockExaminer implements AutoCloseable {
  private static final Set<String> STREAMS = Set.of("zlib", "bzp2", "zstd", "lz4f");

  private final ByteSource file;
  private final BlockMap map;
  private final ReadOptions options;
  private final List<Pieces> opened = new ArrayList<>();

  BlockExaminer(ByteSource file, BlockMap map, ReadOptions options) {
    this.file = file;
    this.map = map;
    this.options = options;
  }

  /** {@code needed} is how many bytes the tree's arrays need of the block, or -1. */
  BlockState examine(int number, long needed) {
    try {
      return stateOf(number, needed);
    } catch (AsdfException e) {
      throw Faults.at(e, file.name() + ": block " + number);
    }
  }

  private BlockState stateOf(int number, long needed) {
    RawHeader header = map.header(number);
    long limit = map.limit(number);
    long data = header.offset() + BlockHeader.SIZE;
    if (data > limit) {
      return new BlockState.Lost("the file ends inside its header");
    }
    boolean placed =
        (header.hasUsualSize() && header.dataOffset() <= limit)
            || (header.isSound() && header.end() == limit);
    long start = placed ? header.dataOffset() : data;
    ByteSource room = file.range(start, limit - start);
    boolean sound = placed && header.isSound();
    boolean cut = sound && header.used() > room.size() && map.mayBeCut(number);
    String cause = cut ? "the file is truncated" : "its header is damaged";
    try {
      if (map.isStreamed(number)) {
        return placed ? whole(header, room, room.size(), true, false) : new BlockState.Lost(cause);
      } else if (sound && header.used() <= room.size()) {
        return whole(
            header, room.range(0, header.used()), header.decoded(), false, !header.hasMagic());
      }
    } catch (DamagedFileException | UnsupportedFeatureException e) {
      cause = String.valueOf(e.getMessage());
    }
    try {
      BlockState repaired = withOtherSizes(header, room, needed);
      return repaired != null ? repaired : partly(header, room, cut, cause);
    } catch (DamagedFileException | UnsupportedFeatureException e) {
      return new BlockState.Lost(cause);
    }
  }

  private BlockState whole(
      RawHeader header, ByteSource payload, long decoded, boolean streamed, boolean repaired) {
    String checksum = header.checksum();
    boolean right =
        checksum.isEmpty() || checksum.equals(FileBlock.md5(Pieces.plain(payload), options));
    if (!header.label().isEmpty() && (decoded > 0 || payload.size() > 0)) {
      try (Pieces pieces = open(header.label(), payload, decoded)) {
        if (right) {
          ArrayBytes.forEachBatch(StridedArray.ofBytes(pieces, options), batch -> {});
        } else {
          right = checksum.equals(FileBlock.md5(pieces, options));
        }
      }
    }
    if (!right) {
      throw new DamagedFileException("the MD5 checksum does not match");
    }
    return new BlockState.Intact(
        header, payload, decoded, streamed, repaired && !checksum.isEmpty());
  }

  private static Pieces open(String label, ByteSource payload, long decoded) {
    Pieces pieces = BlockCodecs.find(label).open(payload, decoded);
    if (pieces.grid().size() != decoded) {
      pieces.close();
      throw new DamagedFileException("it does not decode to the size in its header");
    }
    return pieces;
  }

  /** If only the header is damaged, the checksum shows which size is right. */
  private @Nullable BlockState withOtherSizes(RawHeader header, ByteSource room, long needed) {
    boolean plain = header.label().isEmpty();
    for (long used : LongStream.of(header.used(), header.allocated()).distinct().toArray()) {
      // Compressed bytes whose label was wiped match their checksum too.
      boolean plausible = !plain || used == header.decoded() || used == needed;
      if (plausible && used >= 0 && used <= room.size() && !header.checksum().isEmpty()) {
        ByteSource payload = room.range(0, used);
        boolean tried = header.isSound() && header.hasUsualSize() && used == header.used();
        if (!tried && header.checksum().equals(FileBlock.md5(Pieces.plain(payload), options))) {
          return whole(header, payload, plain ? used : header.decoded(), false, true);
        }
      }
    }
    return null;
  }

  /** Damage that nothing can place costs the whole block. A cut has a known place. */
  private BlockState partly(RawHeader header, ByteSource room, boolean cut, String cause) {
    boolean checked = header.label().equals("ncdx");
    if (!checked && !cut) {
      return new BlockState.Lost(cause);
    }
    Pieces pieces =
        checked
            ? DamagedNcdx.open(room, header.used(), header.decoded(), options)
            : start(header, room);
    opened.add(pieces);
    SurvivingBytes surviving =
        new SurvivingBytes(pieces, header.decoded(), STREAMS.contains(header.label()), options);
    return surviving.goodBytes() == 0
        ? new BlockState.Lost(cause)
        : new BlockState.Partial(surviving, checked, cause);
  }

  private static Pieces start(RawHeader header, ByteSource rest) {
    String label = header.label();
    if (label.isEmpty()) {
      return Pieces.plain(rest);
    } else if (!label.equals("lz4") && !label.equals("blsc")) {
      return open(label, rest, header.decoded());
    }
    // Each part follows its length, and states its decoded size: LZ4 first, Blosc after 4 bytes.
    int sizeAt = label.equals("lz4") ? 4 : 8;
    long at = 0;
    long decoded = 0;
    while (at + sizeAt + 4 <= rest.size()) {
      ByteBuffer prefix = rest.read(at, sizeAt + 4);
      long next = at + 4 + Integer.toUnsignedLong(prefix.getInt(0));
      if (next > rest.size()) {
        break;
      }
      decoded += Integer.toUnsignedLong(Integer.reverseBytes(prefix.getInt(sizeAt)));
      at = next;
    }
    if (decoded == 0 || decoded > header.decoded()) {
      throw new DamagedFileException("no whole part is left");
    }
    return open(label, rest.range(0, at), decoded);
  }

  @Override
  public void close() {
    opened.forEach(Pieces::close);
  }
}
