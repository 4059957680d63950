package io.github.asdf4j.cli.tune;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.convert.internal.asdf.OtherReaders;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.spi.Location;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An open input, with the arrays that a codec would change. */
final class TunedFile implements AutoCloseable {
  /** At most what a new encoding adds to a tree: our name, and the extensions in its history. */
  private static final int HISTORY_BYTES = 1 << 10;

  private static final int BLOCK_HEADER_BYTES = 54;
  private static final int MIN_SAMPLE_BYTES = 16 << 10;
  private static final int MAX_SAMPLE_BYTES = 4 << 20;

  private final Input input;
  private final ReadOptions options;
  private final List<StoredArray> arrays = new ArrayList<>();
  private final List<String> pointers = new ArrayList<>();
  private final OtherReaders readers = new OtherReaders();
  private long size;

  /**
   * Opens a file.
   *
   * @param size the bytes that it takes
   * @param typed the pointers that the user gave, if any
   */
  TunedFile(Location location, long size, List<String> typed, ReadOptions options) {
    this.input = Formats.open(location, options);
    this.options = options;
    this.size = size;
    try {
      findArrays(typed);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }

  private void findArrays(List<String> typed) {
    AsdfFile file = input.file();
    Set<Block> blocks = new HashSet<>(file == null ? List.of() : file.blocks());
    Map<Object, List<Located>> byBlock = new LinkedHashMap<>();
    for (Located root : Command.locate(input.root(), typed)) {
      List<Located> below = root.arraysAndMasks();
      if (below.isEmpty() && !root.pointer().isEmpty()) {
        throw root.mismatch("there is no array here");
      }
      pointers.add(root.pointer());
      for (Located at : below) {
        Block block = at.node().asArray().block().orElse(null);
        boolean staysInline =
            block == null && !input.isText() && at.node().find("/data").isPresent();
        if (bytes(at) > 0 && !staysInline) {
          byBlock
              .computeIfAbsent(block == null ? at.node() : block, key -> new ArrayList<>())
              .add(at);
        }
        // An external block is part of the size, since convert takes it in.
        size += block != null && blocks.add(block) ? block.storedSize() : 0;
      }
    }
    blocks.forEach(readers::add);
    for (List<Located> group : byBlock.values()) {
      group.sort(Comparator.comparingLong(TunedFile::bytes).reversed());
      arrays.add(
          new StoredArray(
              input.root().file(),
              group.stream().map(Located::pointer).distinct().toList(),
              group.get(0).node().asArray().unmasked()));
    }
  }

  private static long bytes(Located at) {
    NdArray array = at.node().asArray();
    return array.size() * array.datatype().size();
  }

  long size() {
    return size;
  }

  /** The pointers that were asked for; the empty one for the whole file. */
  List<String> pointers() {
    return pointers;
  }

  OtherReaders readers() {
    return readers;
  }

  /** Whether it is an ASDF file already, which has readers to lose. */
  boolean isAsdf() {
    return !input.isText() && input.file() != null && !input.file().blocks().isEmpty();
  }

  /** Samples of some of the arrays, one at a time. They have about so many bytes in all. */
  Iterable<Sample> samples(int most, long bytes, double weight, @Nullable String dialect) {
    List<Representative<StoredArray>> drawn =
        Representative.from(arrays, array -> array.plainBytes() + BLOCK_HEADER_BYTES, most);
    double all = drawn.stream().mapToDouble(one -> (double) one.item().plainBytes()).sum();
    return () ->
        drawn.stream()
            .map(
                one -> {
                  double share = (double) bytes * (double) one.item().plainBytes() / all;
                  int wanted = (int) Math.max(MIN_SAMPLE_BYTES, Math.min(MAX_SAMPLE_BYTES, share));
                  return new Sample(one.item(), weight * one.weight(), wanted, dialect);
                })
            .iterator();
  }

  /** The plain bytes that a conversion goes through. */
  double work() {
    return Math.max(
        (double) size, arrays.stream().mapToDouble(one -> (double) one.plainBytes()).sum());
  }

  /** Writes the file as {@code convert} would, and only counts the bytes. */
  long measure(Plan plan) {
    long[] count = {0};
    OutputStream counter =
        new OutputStream() {
          @Override
          public void write(int value) {
            count[0]++;
          }

          @Override
          public void write(byte[] bytes, int offset, int length) {
            count[0] += length;
          }
        };
    WriteOptions writing =
        plan.options().withThreads(options.threads()).withVerify(options.verify());
    Asdf.write(
        input.root().node(),
        counter,
        input.isText() ? writing.withStorage(ArrayStorage.INTERNAL) : writing);
    return count[0];
  }

  /** The size after a conversion, from samples of about so many bytes. */
  double estimate(Plan plan, int mostArrays, long bytes) {
    double stored = 0;
    double storedNow = 0;
    for (Sample sample : samples(mostArrays, bytes, 1, plan.dialect())) {
      stored += sample.tryCodec(plan.codecOf(sample.array().pointer())).stored();
      storedNow += sample.storedNow();
    }
    // The exact size of the arrays now corrects for the luck of the draw.
    double exactNow = arrays.stream().mapToDouble(one -> (double) one.storedBytes()).sum();
    double rest =
        isAsdf()
            ? Math.max(0, (double) size - exactNow)
            : (double) BLOCK_HEADER_BYTES * arrays.size();
    return rest + HISTORY_BYTES + (stored == 0 ? 0 : exactNow * stored / storedNow);
  }

  @Override
  public void close() {
    input.close();
  }
}
