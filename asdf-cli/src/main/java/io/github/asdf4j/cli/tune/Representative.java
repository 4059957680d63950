package io.github.asdf4j.cli.tune;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/**
 * One of a few items that stand for many.
 *
 * @param weight how many like it the item stands for
 */
record Representative<T>(T item, double weight) {
  /** All the items if they are few enough, else those at even steps through their joined bytes. */
  static <T> List<Representative<T>> from(List<T> items, ToLongFunction<T> bytes, int most) {
    if (items.size() <= most) {
      return items.stream().map(item -> new Representative<>(item, 1)).toList();
    }
    double step = items.stream().mapToDouble(bytes::applyAsLong).sum() / most;
    List<Representative<T>> drawn = new ArrayList<>();
    double end = 0;
    for (T item : items) {
      double size = (double) bytes.applyAsLong(item);
      long hits = Math.round((end + size) / step) - Math.round(end / step);
      end += size;
      if (hits > 0) {
        drawn.add(new Representative<>(item, (double) hits * step / size));
      }
    }
    return drawn;
  }
}
