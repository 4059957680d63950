package io.github.asdf4j.astro;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.Slice;
import io.github.asdf4j.internal.text.Faults;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One column of a {@link Table}. Immutable. Nothing is decoded until its values are read, except
 * that stored times are looked through once, when first used, to settle their type. A column that
 * cannot be read, such as a ragged one, has its name, and throws its fault when it is used.
 */
public final class Column {
  private static final Node NOTHING = Node.of(Map.of());

  private final String name;
  private final long[] shape;
  private final Supplier<Content> source;
  private final @Nullable Times times;
  private volatile @Nullable Content content;

  private record Content(
      NdArray values,
      @Nullable String unit,
      @Nullable String description,
      @Nullable String timeScale,
      Node metadata) {}

  /** The other forms of a column of times. */
  private record Times(Column unrounded, Column stored) {
    Times map(UnaryOperator<Column> change) {
      return new Times(change.apply(unrounded), change.apply(stored));
    }
  }

  private Column(String name, long[] shape, Supplier<Content> source, @Nullable Times times) {
    this.name = name;
    this.shape = shape;
    this.source = source;
    this.times = times;
  }

  /** A column whose rows lie along the first axis. A record array is a table, not a column. */
  public static Column of(String name, NdArray values) {
    if (values.shape().length == 0 || values.datatype().kind() == Datatype.Kind.RECORD) {
      throw new IllegalArgumentException(
          "the column " + name + " needs an axis of rows and no fields, but is " + values);
    }
    return new Column(
        name, values.shape(), () -> new Content(values, null, null, null, NOTHING), null);
  }

  /** A column that is costly to describe, and so is described only if it is used. */
  static Column deferred(
      String name,
      long[] shape,
      Supplier<Column> column,
      Supplier<Column> unrounded,
      Column stored) {
    return new Column(
        name,
        shape,
        () -> column.get().content(),
        new Times(new Column(name, shape, () -> unrounded.get().content(), null), stored));
  }

  /** A column of which only the length is known until it is used. */
  static Column later(String name, long rows, Supplier<Column> column) {
    return new Column(name, new long[] {rows}, () -> column.get().content(), null);
  }

  /** A column that has only a name and a length, and throws a fault when it is used. */
  static Column unreadable(String name, long rows, AsdfException fault) {
    Supplier<Content> refusal =
        () -> {
          AsdfException named = Faults.at(fault, "the column '" + name + "' cannot be read");
          throw named.remedy().isPresent() ? named : Faults.with(named, Remedy.CHOOSE_COLUMNS);
        };
    return new Column(name, new long[] {rows}, refusal, null);
  }

  /** A copy under another name. */
  public Column withName(String other) {
    return new Column(
        other,
        shape,
        this::content,
        times == null ? null : times.map(form -> form.withName(other)));
  }

  /** A copy with other values, which mean the same. */
  public Column withValues(NdArray values) {
    Content old = content();
    Content changed = new Content(values, old.unit, old.description, old.timeScale, old.metadata);
    return new Column(name, of(name, values).shape, () -> changed, null);
  }

  /** A copy with a unit, in any spelling. */
  public Column withUnit(String text) {
    return with(
        shape, old -> new Content(old.values, text, old.description, old.timeScale, old.metadata));
  }

  /** A copy with a description. */
  public Column withDescription(String text) {
    return describedAs(text);
  }

  Column describedAs(@Nullable String text) {
    return with(shape, old -> new Content(old.values, old.unit, text, old.timeScale, old.metadata));
  }

  /** A copy whose {@code int64} values are times; see {@link #timeScale}. */
  public Column withTimeScale(String scale) {
    if (values().datatype().kind() != Datatype.Kind.INT64) {
      throw new IllegalArgumentException("times must be int64, not " + values().datatype());
    }
    Content old = content();
    Content times = new Content(old.values, old.unit, old.description, scale, old.metadata);
    return new Column(name, shape, () -> times, null);
  }

  /** A copy with a mapping of further facts; see {@link #metadata}. */
  public Column withMetadata(Node facts) {
    return with(
        shape, old -> new Content(old.values, old.unit, old.description, old.timeScale, facts));
  }

  /**
   * A column of times with the numbers or text that its file has, whatever their values. It has no
   * {@link #timeScale}; its {@link #metadata} gives the format and scale. Other columns stay.
   */
  public Column asStored() {
    return times == null ? this : times.stored;
  }

  /** The name, which no other column of its table has. */
  public String name() {
    return name;
  }

  /** The values, with rows along the first axis. Missing values are masked. */
  public NdArray values() {
    return content().values;
  }

  /** The unit, as its source spelled it. */
  public Optional<String> unit() {
    return Optional.ofNullable(content().unit);
  }

  /** What the values mean. */
  public Optional<String> description() {
    return Optional.ofNullable(content().description);
  }

  /**
   * For a column of times, their scale, such as {@code utc}. The values are then microseconds since
   * the start of 1970 on that scale's calendar, in which every day has 86,400 seconds.
   */
  public Optional<String> timeScale() {
    return Optional.ofNullable(content().timeScale);
  }

  /**
   * A mapping of what else the source says of this column: its {@code meta} and display {@code
   * format}, the {@code location} of times, and under {@code time} the settings of times that stay
   * as they are stored.
   */
  public Node metadata() {
    return content().metadata;
  }

  /** The name and shape, for people. */
  @Override
  public String toString() {
    return name + " " + Arrays.toString(shape);
  }

  Column slice(long from, long to) {
    Slice rows = Slice.range(from, to);
    return withRows(to - from, values -> values.slice(rows));
  }

  /** A view of some rows, which is made only if it is used. */
  Column withRows(long count, UnaryOperator<NdArray> choice) {
    long[] sliced = shape();
    sliced[0] = count;
    return with(
        sliced,
        old ->
            new Content(
                choice.apply(old.values), old.unit, old.description, old.timeScale, old.metadata));
  }

  Column unrounded() {
    return times == null ? this : times.unrounded;
  }

  /** A copy whose description goes on with some text. */
  Column describedFurther(String text) {
    return with(
        shape,
        old ->
            new Content(
                old.values,
                old.unit,
                old.description == null ? text : old.description + "; " + text,
                old.timeScale,
                old.metadata));
  }

  long[] shape() {
    return shape.clone();
  }

  private Column with(long[] newShape, UnaryOperator<Content> change) {
    return new Column(
        name,
        newShape,
        () -> change.apply(content()),
        times == null ? null : times.map(form -> form.with(newShape, change)));
  }

  private Content content() {
    Content known = content;
    if (known == null) {
      known = source.get();
      content = known;
    }
    return known;
  }
}
