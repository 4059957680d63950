package io.github.asdf4j.cli.tune;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.convert.internal.asdf.OtherReaders;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.spi.ByteSource;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Some rows of an array, in memory, to try codecs on. */
final class Sample {
  private static final int MAX_TYPE_SIZE = 255;
  private static final int RUN_BYTES = 256 << 10;

  private final StoredArray array;
  private final double weight;
  private final @Nullable String dialect;
  private final Set<Integer> typeSizes = new LinkedHashSet<>();
  private final Map<String, Trial> trials = new HashMap<>();
  private final ByteBuffer bytes;
  private final NdArray rows;
  private long started;
  private long ended;

  /** Takes runs of whole rows from all over the array, which is not empty. */
  Sample(StoredArray array, double weight, int wantedBytes, @Nullable String dialect) {
    this.array = array;
    this.weight = weight;
    this.dialect = dialect;
    StridedArray values = (StridedArray) array.values();
    Datatype type = values.datatype();
    int element = type.kind() == Datatype.Kind.UCS4 ? Integer.BYTES : type.size();
    typeSizes.add(element <= MAX_TYPE_SIZE ? element : 1);
    long[] shape = values.shape();
    int row = 1;
    for (int axis = shape.length - 1;
        axis > 0 && shape[axis] * row * type.size() <= MAX_TYPE_SIZE;
        axis--) {
      row *= (int) shape[axis];
      typeSizes.add(row * type.size());
    }
    // A view keeps all the bytes of its block, so those are what a codec gets.
    boolean isView = values.block().isPresent() && !values.isWhole();
    NdArray source = isView ? StridedArray.ofBytes(values.origin()) : values;
    bytes = runsOf(source, isView ? row * type.size() : row, wantedBytes);
    int item = source.datatype().size();
    NdArray plain =
        NdArray.produced(
            source.datatype(),
            isView ? new long[] {size()} : new long[] {size() / item / row, row},
            (start, into) -> into.put(bytes.slice((int) start * item, into.remaining())));
    // A Blosc block hands its type size on to the next codec, so its sample is made one too.
    int inherited = values.origin().typeSize();
    int width = inherited > 0 ? inherited : type.size();
    String handing = "blosc:clevel=0,typesize=" + (width <= MAX_TYPE_SIZE ? width : 1);
    rows = width == item ? plain : dataOf(stored(plain, handing, "abacus"));
  }

  /** Runs of whole units of elements, and then any part of a unit with which the source ends. */
  private static ByteBuffer runsOf(NdArray source, int unit, int wantedBytes) {
    int item = source.datatype().size();
    long all = source.size() / unit;
    int taken = (int) Math.min(all, Math.max(1, wantedBytes / (unit * item)));
    int runs = taken == all ? 1 : Math.max(1, Math.min(taken, wantedBytes / RUN_BYTES));
    int perRun = taken / runs;
    int runBytes = perRun * unit * item;
    int restBytes = (int) (source.size() % unit) * item;
    ByteBuffer bytes = ByteBuffer.allocate(runs * runBytes + restBytes);
    long stretch = all / runs;
    for (int run = 0; run < runs; run++) {
      long first = run * stretch + (stretch - perRun) / 2;
      source.read(first * unit, bytes.slice(run * runBytes, runBytes));
    }
    source.read(all * unit, bytes.slice(runs * runBytes, restBytes));
    return bytes;
  }

  StoredArray array() {
    return array;
  }

  int size() {
    return bytes.capacity();
  }

  /** The widths that are worth shuffling by: an element's, and those of short rows. */
  Set<Integer> typeSizes() {
    return typeSizes;
  }

  /** The bytes that the arrays for which this stands take now. */
  double storedNow() {
    return weight * (double) array.storedBytes();
  }

  void forgetTrials() {
    trials.clear();
  }

  Trial tryCodec(String codec) {
    return trials.computeIfAbsent(codec, this::roundTrip);
  }

  private Trial roundTrip(String codec) {
    ended = 0;
    started = 0;
    try (AsdfFile file = stored(rows, codec, dialect)) {
      NdArray stored = dataOf(file);
      ByteBuffer decoded = ByteBuffer.allocate(size());
      // Reading one element first keeps the parsing of headers out of the time.
      stored.read(0, decoded.slice(0, rows.datatype().size()));
      long before = System.nanoTime();
      stored.read(0, decoded);
      long nanos = System.nanoTime() - before;
      if (!decoded.flip().equals(bytes)) {
        throw new IllegalStateException(codec + " changed the values of a sample");
      }
      Block block = file.blocks().get(0);
      OtherReaders readers = new OtherReaders();
      readers.add(block);
      double scale = weight * (double) array.plainBytes() / size();
      return new Trial(
          codec,
          scale * size(),
          scale * (double) block.storedSize(),
          scale * (double) (ended - started),
          scale * (double) nanos,
          readers);
    }
  }

  /** A file in memory, which holds nothing that needs closing. */
  private AsdfFile stored(NdArray values, String codec, @Nullable String forWhom) {
    ByteArrayOutputStream written =
        new ByteArrayOutputStream(size()) {
          /** The tree comes first, and is no part of the time. */
          @Override
          public synchronized void write(byte[] part, int offset, int length) {
            super.write(part, offset, length);
            started = started == 0 ? System.nanoTime() : started;
          }
        };
    Asdf.write(
        Node.of(Map.of("data", values)),
        written,
        new Plan(Map.of("", codec), forWhom)
            .options()
            .withThreads(1)
            .withProgress(this::noteProgress));
    return Asdf.open(
        ByteSource.of("a sample", ByteBuffer.wrap(written.toByteArray())),
        ReadOptions.defaults().withThreads(1));
  }

  private static NdArray dataOf(AsdfFile file) {
    return file.tree().at("/data").asArray();
  }

  /** The clock stops at the last piece, which leaves out the copying of the file. */
  private void noteProgress(double share) {
    if (share >= 1 && ended == 0) {
      ended = System.nanoTime();
    }
  }
}
