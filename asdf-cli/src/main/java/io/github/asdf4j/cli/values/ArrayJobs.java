package io.github.asdf4j.cli.values;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Block;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads many arrays of one file, in turn or side by side, within one number of threads. */
public final class ArrayJobs {
  /** Labels whose blocks only one thread can decode. */
  private static final Set<String> SERIAL_LABELS = Set.of("zlib", "bzp2", "xz", "zstd", "lz4f");

  /** Below this, opening the file again costs more than it gains. */
  private static final long MIN_SIDE_BY_SIDE_BYTES = 16L << 20;

  private static final long HEAP_PER_JOB = 48L << 20;

  private ArrayJobs() {}

  /**
   * How one array's job ended: with a result, or with a fault.
   *
   * @param array the array's node
   * @param result what the job returned
   * @param fault what it threw
   */
  public record Outcome<T>(Located array, @Nullable T result, @Nullable AsdfException fault) {
    /** Returns the result, or throws the fault. */
    public T get() {
      if (fault != null) {
        throw fault;
      }
      return Objects.requireNonNull(result);
    }
  }

  /** Runs a job on each chosen array, once for all its aliases. A fault stops no other job. */
  public static <T> List<Outcome<T>> run(
      Location location,
      ReadOptions options,
      Function<Import, List<Located>> choose,
      Function<Located, T> job) {
    long affordable = Math.max(1, Runtime.getRuntime().maxMemory() / HEAP_PER_JOB);
    int width = (int) Math.min(options.threads(), affordable);
    try (Import file = Import.open(location, options)) {
      List<Located> arrays = choose.apply(file);
      if (width == 1 || !isFasterSideBySide(distinct(arrays), width)) {
        return run(arrays, 1, job);
      }
    }
    // An open file gives each read all its threads, so side by side needs one that gives fewer.
    try (Import file = Import.open(location, options.withThreads(options.threads() / width))) {
      return run(choose.apply(file), width, job);
    }
  }

  private static <T> List<Outcome<T>> run(
      List<Located> arrays, int width, Function<Located, T> job) {
    List<Located> distinct = distinct(arrays);
    Map<Node, Outcome<T>> done = Collections.synchronizedMap(new IdentityHashMap<>());
    Workers.forEach(
        width,
        distinct.size(),
        index -> {
          Located array = distinct.get((int) index);
          try {
            T result = PendingChecks.forPass(() -> job.apply(array));
            done.put(array.node(), new Outcome<>(array, result, null));
          } catch (AsdfException e) {
            done.put(array.node(), new Outcome<>(array, null, e));
          }
        });
    List<Outcome<T>> outcomes = new ArrayList<>();
    for (Located array : arrays) {
      Outcome<T> shared = Objects.requireNonNull(done.get(array.node()));
      outcomes.add(new Outcome<>(array, shared.result(), shared.fault()));
    }
    return outcomes;
  }

  private static List<Located> distinct(List<Located> arrays) {
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    return arrays.stream().filter(array -> seen.add(array.node())).toList();
  }

  /** In turn, decoding ahead at best halves a job's time, because the job itself is serial. */
  private static boolean isFasterSideBySide(List<Located> arrays, int width) {
    double total = 0;
    double largest = 0;
    double inTurn = 0;
    for (Located located : arrays) {
      try {
        NdArray array = located.node().asArray();
        double bytes = (double) array.size() * array.datatype().size();
        boolean serial = SERIAL_LABELS.contains(array.block().map(Block::label).orElse(""));
        total += bytes;
        largest = Math.max(largest, bytes);
        inTurn += serial ? bytes : bytes / 2;
      } catch (AsdfException e) {
        // Its job meets the same fault, and reports it.
      }
    }
    return total >= MIN_SIDE_BY_SIDE_BYTES
        && largest < inTurn
        && Math.max(largest, total / width) <= inTurn;
  }
}
