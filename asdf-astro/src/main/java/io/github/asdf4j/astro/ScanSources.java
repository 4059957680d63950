package io.github.asdf4j.astro;

import io.github.asdf4j.astro.Scan.Opened;
import io.github.asdf4j.astro.Scan.Source;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sources of a scan.
 *
 * @param labels what an output calls each
 * @param ready the only source, if it is open already
 */
record ScanSources(List<Source> all, List<String> labels, @Nullable Opened ready) {
  private record Ready(String name, Opened open) implements Source {}

  static ScanSources of(List<? extends Source> sources) {
    if (sources.isEmpty()) {
      throw new IllegalArgumentException("a scan needs at least one source");
    }
    return new ScanSources(List.copyOf(sources), labels(sources), null);
  }

  static ScanSources ready(String name, Opened opened) {
    List<Source> one = List.of(new Ready(name, opened));
    return new ScanSources(one, labels(one), opened);
  }

  /** An output must not leak its sources' folders, so it has only those that tell them apart. */
  private static List<String> labels(List<? extends Source> sources) {
    List<List<String>> paths =
        sources.stream().map(one -> List.of(one.name().split("[/\\\\]"))).toList();
    long distinct = paths.stream().distinct().count();
    for (int depth = 1; ; depth++) {
      int kept = depth;
      List<String> labels =
          paths.stream()
              .map(
                  path ->
                      String.join("/", path.subList(Math.max(0, path.size() - kept), path.size())))
              .toList();
      if (labels.stream().distinct().count() == distinct) {
        return labels;
      }
    }
  }
}
