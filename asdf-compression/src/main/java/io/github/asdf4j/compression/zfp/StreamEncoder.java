package io.github.asdf4j.compression.zfp;

import io.github.asdf4j.internal.concurrent.Workers;
import java.nio.LongBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** Encodes one array. Threads encode runs of blocks apart, and their bits are joined in order. */
final class StreamEncoder {
  private record Lane(Strip strip, BlockEncoder encoder, BitWriter bits) {}

  private final Grid grid;
  private final Limits limits;
  private final Region region;
  private final Strips strips;
  private final Consumer<LongBuffer> sink;
  private final Queue<Lane> idle = new ConcurrentLinkedQueue<>();
  private final Map<Long, Lane> waiting = new HashMap<>();
  private long nextTask;
  private long leftOver;
  private int leftOverBits;

  /** The sink gets the stream's words in order, in buffers that are reused. */
  StreamEncoder(Grid grid, Limits limits, Region region, Consumer<LongBuffer> sink) {
    this.grid = grid;
    this.limits = limits;
    this.region = region;
    this.strips = region.strips();
    this.sink = sink;
  }

  void encode(BitWriter header, int threads) {
    append(header);
    Workers.forEach(threads, strips.tasks(), this::encodeTask);
    BitWriter padding = new BitWriter();
    padding.pad(63);
    append(padding);
  }

  private void encodeTask(long task) {
    Lane lane = idle.poll();
    if (lane == null) {
      lane = new Lane(region.newStrip(), new BlockEncoder(grid, limits), new BitWriter());
    }
    lane.bits.clear();
    for (long strip = strips.firstOf(task); strip < strips.firstOf(task + 1); strip++) {
      encodeStrip(lane, strips.place(strip));
    }
    deliver(task, lane);
  }

  private void encodeStrip(Lane lane, Strips.Place place) {
    region.load(lane.strip, place);
    lane.bits.reserve(place.blocks() * limits.longestBlock(grid.type(), grid.rank()));
    for (int block = 0; block < place.blocks(); block++) {
      lane.strip.gather(lane.encoder.block, 4 * block);
      lane.encoder.encode(lane.bits);
    }
  }

  private synchronized void deliver(long task, Lane done) {
    waiting.put(task, done);
    for (Lane lane = waiting.remove(nextTask); lane != null; lane = waiting.remove(nextTask)) {
      append(lane.bits);
      idle.add(lane);
      nextTask++;
    }
  }

  private synchronized void append(BitWriter bits) {
    bits.prepend(leftOver, leftOverBits);
    sink.accept(LongBuffer.wrap(bits.words, 0, bits.position / 64));
    leftOver = bits.words[bits.position / 64];
    leftOverBits = bits.position % 64;
  }
}
