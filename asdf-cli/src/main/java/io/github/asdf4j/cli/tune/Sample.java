package io.github.asdf4j.cli.tune;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.Map;

/** Some rows of an array, in memory, to try codecs on. */
final class Sample {
  private static final int MAX_RUNS = 4;
  private static final int MIN_RUN_BYTES = 256 << 10;

  /** A trial that took less than this is repeated, as one pause would spoil its speeds. */
  private static final long SHORT_NANOS = 5_000_000;

  private final Datatype datatype;
  private final ByteBuffer bytes;
  private final ByteBuffer decoded;
  private final WriteOptions options;
  private long started;
  private long ended;

  /** Takes runs from all over the array. Each is a whole number of {@code unit} elements. */
  Sample(NdArray array, int unit, int wantedBytes, WriteOptions options) {
    this.datatype = array.datatype();
    this.options = options.withThreads(1).withChecksums(false).withProgress(this::noteProgress);
    long units = array.size() / unit;
    int unitBytes = unit * datatype.size();
    int taken = (int) Math.min(units, Math.max(1, wantedBytes / unitBytes));
    int runs =
        taken == units
            ? 1
            : Math.max(1, Math.min(Math.min(MAX_RUNS, taken), wantedBytes / MIN_RUN_BYTES));
    int perRun = taken / runs;
    bytes = ByteBuffer.allocate(runs * perRun * unitBytes);
    decoded = ByteBuffer.allocate(bytes.capacity());
    long stretch = units / runs;
    for (int run = 0; run < runs; run++) {
      long first = run * stretch + (stretch - perRun) / 2;
      array.read(first * unit, bytes.slice(run * perRun * unitBytes, perRun * unitBytes));
    }
  }

  int size() {
    return bytes.capacity();
  }

  Trial tryCodec(String codec) {
    Trial first = roundTrip(codec);
    if (ended - started > SHORT_NANOS) {
      return first;
    }
    Trial second = roundTrip(codec);
    return new Trial(
        codec,
        first.ratio(),
        Math.max(first.encodeSpeed(), second.encodeSpeed()),
        Math.max(first.decodeSpeed(), second.decodeSpeed()));
  }

  private Trial roundTrip(String codec) {
    NdArray array = NdArray.produced(datatype, new long[] {size() / datatype.size()}, this::fill);
    ByteArrayOutputStream written = new ByteArrayOutputStream(size());
    ended = 0;
    Asdf.write(Node.of(Map.of("data", array)), written, options.withCodec(codec));
    ByteSource source = ByteSource.of("a sample", ByteBuffer.wrap(written.toByteArray()));
    try (AsdfFile file = Asdf.open(source, ReadOptions.defaults().withThreads(1))) {
      NdArray stored = file.tree().at("/data").asArray();
      // Reading one element first keeps the parsing of headers out of the time.
      stored.read(0, decoded.clear().limit(datatype.size()));
      long before = System.nanoTime();
      stored.read(0, decoded.clear());
      long nanos = System.nanoTime() - before;
      if (!decoded.flip().equals(bytes)) {
        throw new IllegalStateException(codec + " changed the values of a sample");
      }
      double ratio = (double) size() / (double) file.blocks().get(0).storedSize();
      return new Trial(codec, ratio, speed(ended - started), speed(nanos));
    }
  }

  /** The clock runs from the first value to the last piece, which leaves out the tree. */
  private void fill(long start, ByteBuffer into) {
    if (start == 0) {
      started = System.nanoTime();
    }
    into.put(bytes.slice((int) start * datatype.size(), into.remaining()));
  }

  private void noteProgress(double share) {
    if (share >= 1 && ended == 0) {
      ended = System.nanoTime();
    }
  }

  private double speed(long nanos) {
    return size() * 1e9 / (double) Math.max(1, nanos);
  }
}
