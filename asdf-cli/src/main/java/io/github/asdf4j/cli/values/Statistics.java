package io.github.asdf4j.cli.values;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.convert.internal.values.Batches;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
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
    int elementSize = array.datatype().size();
    List<ElementPart> parts = ElementPart.of(array.datatype());
    Accumulator.Chunk chunk = new Accumulator.Chunk();
    ByteBuffer gathered =
        ByteBuffer.allocate(Accumulator.CHUNK * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    long missing = 0;
    try (Batches batches = new Batches(array)) {
      for (int count = batches.next(); count > 0; count = batches.next()) {
        for (int i = 0; batches.hasMask() && i < count; i++) {
          missing += batches.isMissing(i) ? 1 : 0;
        }
        for (ElementPart part : parts) {
          part.add(batches, count, elementSize, gathered, chunk);
        }
      }
    }
    List<Statistics> results = new ArrayList<>();
    for (ElementPart part : parts) {
      results.add(part.result(array.size(), missing));
    }
    return results;
  }
}
