package io.github.asdf4j.bench;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Validation;
import io.github.asdf4j.WriteOptions;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;

/** Times opening and validating many blocks or nodes, and a tenth as many. */
final class Scaling {
  private static final Stopwatch STOPWATCH = new Stopwatch(2000, 5, 2000);
  private static final int NODES_PER_RECORD = 10;

  private Scaling() {}

  /** Takes a scratch file. */
  public static void main(String[] args) {
    Path path = Path.of(args[0]);
    compare("100,000 blocks", path, 100_000, i -> NdArray.of(new int[] {i, 1, 2, 3}, 4));
    compare(
        "1,000,000 nodes",
        path,
        1_000_000 / NODES_PER_RECORD,
        i -> Map.of("id", i, "name", "n" + i, "ok", true, "at", List.of(i, 0.5, 1.5, 2.5, 3.5)));
  }

  private static void compare(String name, Path path, int count, IntFunction<Object> value) {
    double whole = millis(path, count, value);
    double tenth = millis(path, count / 10, value);
    System.out.printf(
        Locale.ROOT, "| %s | %.0f | %.1f | %.1f |%n", name, whole, tenth, whole / tenth);
  }

  private static double millis(Path path, int count, IntFunction<Object> value) {
    write(path, count, value);
    Stopwatch.Timing<Validation> timing =
        STOPWATCH.time(() -> Asdf.validate(path, ReadOptions.defaults()));
    if (!timing.result().isValid()) {
      throw new IllegalStateException(timing.result().problems().get(0).message());
    }
    return timing.warmMillis();
  }

  private static void write(Path path, int count, IntFunction<Object> value) {
    Map<String, Object> tree = new LinkedHashMap<>();
    for (int i = 0; i < count; i++) {
      tree.put("key" + i, value.apply(i));
    }
    Asdf.write(Node.of(tree), path, WriteOptions.defaults().withReplace(true));
  }
}
