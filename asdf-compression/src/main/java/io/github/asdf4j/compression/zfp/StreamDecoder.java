package io.github.asdf4j.compression.zfp;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.internal.concurrent.Workers;
import java.nio.ByteBuffer;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * Decodes one region. At a fixed rate it seeks to the blocks; otherwise it passes over them all.
 */
final class StreamDecoder {
  private record Lane(Strip strip, BlockDecoder decoder, BitReader bits) {}

  private final Grid grid;
  private final Limits limits;
  private final ByteBuffer stream;
  private final int firstBit;
  private final Region region;

  StreamDecoder(Grid grid, Limits limits, ByteBuffer stream, int firstBit, Region region) {
    this.grid = grid;
    this.limits = limits;
    this.stream = stream;
    this.firstBit = firstBit;
    this.region = region;
  }

  static DamagedFileException cutShort(long found, long neededBits) {
    return Damage.in(
        "zfp",
        "it is cut short: it has " + found + " bytes and needs at least " + (neededBits + 7) / 8);
  }

  void decode(int threads) {
    if (region.isEmpty()) {
      return;
    }
    if (limits.isFixedRate()) {
      decodeFixedRate(threads);
    } else {
      decodeInSequence();
    }
  }

  private void decodeFixedRate(int threads) {
    Strips strips = region.strips();
    long bits = limits.maxBits();
    Strips.Place last = strips.place(strips.count() - 1);
    require(firstBit + (last.number() + last.blocks()) * bits);
    Queue<Lane> idle = new ConcurrentLinkedQueue<>();
    Workers.forEach(
        threads,
        strips.tasks(),
        task -> {
          Lane found = idle.poll();
          Lane lane = found == null ? newLane(Strip.BLOCKS * bits) : found;
          for (long strip = strips.firstOf(task); strip < strips.firstOf(task + 1); strip++) {
            Strips.Place place = strips.place(strip);
            lane.bits.seek(firstBit + place.number() * bits, place.blocks() * bits);
            decodeStrip(lane, place);
          }
          idle.add(lane);
        });
  }

  private void decodeInSequence() {
    require(firstBit + grid.blocks() * Math.max(1, limits.minBits()));
    Strips strips = Strips.of(grid);
    Lane lane = newLane(Long.MAX_VALUE);
    lane.bits.seek(firstBit, 0);
    for (long strip = 0; strip < strips.count(); strip++) {
      decodeStrip(lane, strips.place(strip));
    }
  }

  private Lane newLane(long runBits) {
    // A reversible block states its own precision, which a damaged one can overstate.
    Limits widest = new Limits(limits.minBits(), limits.maxBits(), 64, limits.minExponent());
    return new Lane(
        region.newStrip(),
        new BlockDecoder(grid, limits),
        new BitReader(stream, widest.longestBlock(grid.type(), grid.rank()), runBits));
  }

  private void decodeStrip(Lane lane, Strips.Place place) {
    for (int block = 0; block < place.blocks(); block++) {
      lane.decoder.decode(lane.bits);
      lane.strip.scatter(lane.decoder.block, 4 * block);
    }
    if (lane.bits.offset() > 8L * stream.remaining()) {
      throw Damage.in(
          "zfp", "it is cut short: its " + stream.remaining() + " bytes end within a block");
    }
    region.store(lane.strip, place);
  }

  private void require(long bits) {
    if (bits > 8L * stream.remaining()) {
      throw cutShort(stream.remaining(), bits);
    }
  }
}
