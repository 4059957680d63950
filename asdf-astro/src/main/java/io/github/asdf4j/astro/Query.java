package io.github.asdf4j.astro;

import io.github.asdf4j.astro.internal.expression.Expression;
import java.util.List;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a scan asks of its sources.
 *
 * @param selected null for the usual columns and then the added ones
 */
record Query(
    List<Expression> conditions,
    @Nullable List<String> selected,
    List<Added> added,
    long from,
    long to,
    boolean unrounded,
    DoubleConsumer progress) {
  static final Query ALL =
      new Query(List.of(), null, List.of(), 0, Long.MAX_VALUE, false, share -> {});

  sealed interface Added {
    String name();
  }

  record Computed(String name, Expression expression) implements Added {}

  record Copied(String name, String pointer) implements Added {}

  Query where(Expression condition) {
    return new Query(plus(conditions, condition), selected, added, from, to, unrounded, progress);
  }

  Query select(List<String> names) {
    return new Query(conditions, names, added, from, to, unrounded, progress);
  }

  Query add(Added column) {
    List<String> names = selected == null ? null : plus(selected, column.name());
    return new Query(conditions, names, plus(added, column), from, to, unrounded, progress);
  }

  Query slice(long first, long end) {
    long length = to - from;
    return new Query(
        conditions,
        selected,
        added,
        from + Math.min(first, length),
        from + Math.min(end, length),
        unrounded,
        progress);
  }

  Query withUnrounded() {
    return new Query(conditions, selected, added, from, to, true, progress);
  }

  Query withProgress(DoubleConsumer listener) {
    return new Query(conditions, selected, added, from, to, unrounded, progress.andThen(listener));
  }

  /** How many of some rows are within the slice. */
  long rowsOf(long total) {
    return Math.min(to, total) - Math.min(from, total);
  }

  private static <T> List<T> plus(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }
}
