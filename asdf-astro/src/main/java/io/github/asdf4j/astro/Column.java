package io.github.asdf4j.astro;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Slice;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One column of a {@link Table}. Immutable. Nothing is decoded until its values are read. */
public final class Column {
  private final String name;
  private final NdArray values;
  private final @Nullable String unit;
  private final @Nullable String description;
  private final @Nullable String timeScale;

  private Column(
      String name,
      NdArray values,
      @Nullable String unit,
      @Nullable String description,
      @Nullable String timeScale) {
    this.name = name;
    this.values = values;
    this.unit = unit;
    this.description = description;
    this.timeScale = timeScale;
  }

  /** A column whose rows lie along the first axis. A record array is a table, not a column. */
  public static Column of(String name, NdArray values) {
    if (values.shape().length == 0 || values.datatype().kind() == Datatype.Kind.RECORD) {
      throw new IllegalArgumentException(
          "the column " + name + " needs an axis of rows and no fields, but is " + values);
    }
    return new Column(name, values, null, null, null);
  }

  /** A copy with a unit, in any spelling. */
  public Column withUnit(String text) {
    return new Column(name, values, text, description, timeScale);
  }

  /** A copy with a description. */
  public Column withDescription(String text) {
    return new Column(name, values, unit, text, timeScale);
  }

  /** A copy whose {@code int64} values are times; see {@link #timeScale}. */
  public Column withTimeScale(String scale) {
    if (values.datatype().kind() != Datatype.Kind.INT64) {
      throw new IllegalArgumentException("times must be int64, not " + values.datatype());
    }
    return new Column(name, values, unit, description, scale);
  }

  /** The name, which no other column of its table has. */
  public String name() {
    return name;
  }

  /** The values, with rows along the first axis. Missing values are masked. */
  public NdArray values() {
    return values;
  }

  /** The unit, as its source spelled it. */
  public Optional<String> unit() {
    return Optional.ofNullable(unit);
  }

  /** What the values mean. */
  public Optional<String> description() {
    return Optional.ofNullable(description);
  }

  /**
   * For a column of times, their scale, such as {@code utc}. The values are then microseconds since
   * the start of 1970 on that scale's calendar, in which every day has 86,400 seconds.
   */
  public Optional<String> timeScale() {
    return Optional.ofNullable(timeScale);
  }

  Column slice(long from, long to) {
    return new Column(name, values.slice(Slice.range(from, to)), unit, description, timeScale);
  }
}
