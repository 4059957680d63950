package io.github.asdf4j.cli.values;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.values.Batches;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of an array, or of one part of its elements.
 *
 * @param field the field of a record, or {@code real} or {@code imag}; empty for whole elements
 * @param datatype the type of that part
 * @param count the number of values, with those that are missing or NaN
 * @param missing how many are masked
 * @param nans how many of the others are NaN
 * @param spread a summary of the rest; null if there are none, or they are strings
 */
public record Statistics(
    String field, Datatype datatype, long count, long missing, long nans, @Nullable Spread spread) {

  /**
   * Where the values lie.
   *
   * @param minimum the least value, exactly
   * @param maximum the greatest value, exactly
   * @param mean the mean
   * @param deviation the standard deviation of the population
   */
  public record Spread(Number minimum, Number maximum, double mean, double deviation) {}

  /** Reads an array once, however many fields it has. */
  public static List<Statistics> of(NdArray array) {
    Tally tally = new Tally(array.datatype());
    tally.add(array, new Accumulator.Chunk());
    return tally.result();
  }

  /** For each column, those of its parts, from one pass over the rows. */
  static List<List<Statistics>> of(Table schema, Iterable<Table> rows) {
    List<Tally> tallies =
        schema.columns().stream().map(one -> new Tally(one.values().datatype())).toList();
    Accumulator.Chunk chunk = new Accumulator.Chunk();
    for (Table batch : rows) {
      List<Column> columns = batch.columns();
      for (int i = 0; i < columns.size(); i++) {
        tallies.get(i).add(columns.get(i).values(), chunk);
      }
    }
    return tallies.stream().map(Tally::result).toList();
  }

  /** What has been seen so far of arrays of one datatype. */
  private static final class Tally {
    private final List<ElementPart> parts;
    private long elements;
    private long missing;

    Tally(Datatype datatype) {
      parts = ElementPart.of(datatype);
    }

    void add(NdArray array, Accumulator.Chunk chunk) {
      elements += array.size();
      try (Batches batches = new Batches(array)) {
        for (int count = batches.next(); count > 0; count = batches.next()) {
          for (int i = 0; batches.hasMask() && i < count; i++) {
            missing += batches.isMissing(i) ? 1 : 0;
          }
          for (ElementPart part : parts) {
            part.add(batches, count, array.datatype().size(), chunk);
          }
        }
      }
    }

    List<Statistics> result() {
      return parts.stream().map(part -> part.result(elements, missing)).toList();
    }
  }
}
