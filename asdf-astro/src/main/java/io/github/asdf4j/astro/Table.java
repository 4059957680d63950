package io.github.asdf4j.astro;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.Slice;
import io.github.asdf4j.internal.text.Suggestions;
import io.github.asdf4j.internal.tree.Document;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Named columns of equal length, wherever they are stored. Immutable, and safe for many threads. A
 * table is a view: only the columns and rows that are read are decoded, and its file must be open.
 */
public final class Table {
  private final Map<String, Column> columns = new LinkedHashMap<>();

  /** Further columns of the same rows, which only a scan that names them reads. */
  private final Supplier<List<Column>> spare;

  /** Scans a range of the rows of a table that lies in many files. */
  interface Scanner {
    Scan of(long from, long to);
  }

  /** Where a table is from: a node of its one file, or else the scanner of its many. */
  private record Home(Node node, @Nullable Scanner scanner) {
    Home changing(UnaryOperator<Scanner> change) {
      return new Home(node, scanner == null ? null : change.apply(scanner));
    }
  }

  private final Home home;

  private final long rows;
  private final Node metadata;
  private final @Nullable AsdfException fault;

  private Table(AsdfException fault) {
    this.spare = List::of;
    this.rows = 0;
    this.metadata = Node.of(Map.of());
    this.home = new Home(metadata, null);
    this.fault = fault;
  }

  private Table(
      List<Column> columns, long rows, Node metadata, Supplier<List<Column>> spare, Home home) {
    this.home = home;
    this.spare = spare;
    this.rows = rows;
    this.metadata = metadata;
    this.fault = null;
    for (Column column : columns) {
      long length = column.shape()[0];
      if (length != rows) {
        throw new MismatchException(
            "the column " + column.name() + " has " + length + " rows, but the first has " + rows);
      } else if (this.columns.put(column.name(), column) != null) {
        throw new MismatchException("there are two columns named " + column.name());
      }
    }
  }

  /** A table of some columns, with a mapping that describes the whole. */
  public static Table of(List<Column> columns, Node metadata) {
    return of(columns, columns.isEmpty() ? 0 : columns.get(0).shape()[0], metadata);
  }

  static Table of(List<Column> columns, long rows, Node metadata) {
    return new Table(columns, rows, metadata, List::of, new Home(metadata, null));
  }

  /** The same table, whose scans can name further columns. */
  Table offering(Supplier<List<Column>> further) {
    return new Table(columns(), rows, metadata, further, home);
  }

  /** The same table, whose scans open its files one by one. */
  Table scannedBy(Scanner scanner) {
    return new Table(columns(), rows, metadata, spare, new Home(Node.of(Map.of()), scanner));
  }

  /** Every column that a scan can name, in a map of the caller's own. */
  Map<String, Column> offered() {
    requireSound();
    Map<String, Column> all = new LinkedHashMap<>(columns);
    spare.get().forEach(column -> all.putIfAbsent(column.name(), column));
    return all;
  }

  /**
   * A node as a table: an astropy or core table, a record array, or a mapping of equally long
   * arrays, quantities or times, whose other entries become the metadata. Records and coordinates
   * give a column for each part, named as in {@code pos.ra}.
   *
   * @throws MismatchException if the node is no table; the message says why
   */
  public static Table of(Node node) {
    return TreeTables.read(node).from(node);
  }

  /**
   * The tables in a tree by pointer, in tree order. A mapping of arrays counts if one of them has a
   * single axis, or if it has a sibling {@code header}, which becomes its metadata. The root counts
   * only if there is no other table.
   *
   * <p>A faulty table is listed too, and each of its methods throws the fault. A column that cannot
   * be read does not make its table faulty, unless no other can.
   */
  public static Map<String, Table> in(Node tree) {
    Map<String, Table> tables = new LinkedHashMap<>(TreeTables.find(tree));
    tables.replaceAll((pointer, table) -> table.from(tree));
    return Collections.unmodifiableMap(tables);
  }

  private Table from(Node node) {
    return fault != null ? this : new Table(columns(), rows, metadata, spare, new Home(node, null));
  }

  static Table faulty(AsdfException fault) {
    return new Table(fault);
  }

  private void requireSound() {
    if (fault != null) {
      throw fault;
    }
  }

  /** The number of rows. */
  public long rows() {
    requireSound();
    return rows;
  }

  /** The columns, in order. */
  public List<Column> columns() {
    requireSound();
    return List.copyOf(columns.values());
  }

  /**
   * The column with a name.
   *
   * @throws MismatchException if there is none; the message suggests the nearest names
   */
  public Column column(String name) {
    requireSound();
    Column column = columns.get(name);
    if (column == null) {
      throw new MismatchException(
          "there is no column '" + name + "'" + Suggestions.hint(name, columns.keySet()));
    }
    return column;
  }

  /** The table's own metadata, such as a simulation's header; an empty mapping if it has none. */
  public Node metadata() {
    requireSound();
    return metadata;
  }

  /** A view of some columns, in the order given. */
  public Table select(List<String> names) {
    List<String> chosen = List.copyOf(names);
    return new Table(
        names.stream().map(this::column).toList(),
        rows(),
        metadata,
        () -> List.copyOf(offered().values()),
        home.changing(all -> (from, to) -> all.of(from, to).select(chosen)));
  }

  /**
   * A view of the rows from {@code from} up to {@code to}.
   *
   * @throws IndexOutOfBoundsException if the table lacks any of them; only array slices are clipped
   */
  public Table slice(long from, long to) {
    Objects.checkFromToIndex(from, to, rows());
    return withRows(
        to - from,
        values -> values.slice(Slice.range(from, to)),
        home.changing(all -> (first, end) -> all.of(from + first, from + end)));
  }

  /**
   * A view of a range of rows in NumPy's notation, such as {@code -10:} or {@code ::100}. It is
   * clipped to the table.
   *
   * @throws IllegalArgumentException if the text is anything but one range
   */
  public Table slice(String range) {
    if (!range.contains(":") || range.contains(",")) {
      throw new IllegalArgumentException(
          "the slice of a table is a range of rows, such as 100:200");
    }
    long count =
        NdArray.produced(Datatype.of(Datatype.Kind.INT8), new long[] {rows()}, (start, into) -> {})
            .slice(range)
            .size();
    return withRows(count, values -> values.slice(range), new Home(home.node, null));
  }

  private Table withRows(long count, UnaryOperator<NdArray> choice, Home ofRows) {
    return new Table(
        columns.values().stream().map(column -> column.withRows(count, choice)).toList(),
        count,
        metadata,
        () -> spare.get().stream().map(column -> column.withRows(count, choice)).toList(),
        ofRows);
  }

  /**
   * A view in which no time is rounded. A column of numbers that are finer than microseconds has
   * them as stored, without a {@link Column#timeScale}; its description gives the format and scale.
   */
  public Table unrounded() {
    return new Table(
        columns().stream().map(Column::unrounded).toList(),
        rows,
        metadata,
        () -> spare.get().stream().map(Column::unrounded).toList(),
        home);
  }

  /** A scan of all rows, which can be narrowed by conditions. */
  public Scan scan() {
    requireSound();
    if (home.scanner != null) {
      return home.scanner.of(0, rows);
    }
    Document file = TreeNode.of(home.node).document();
    return Scan.of(file.name(), this, file.root().node());
  }

  /** The batches of a {@link #scan}: tables in memory of about 16 MiB each, or of one row. */
  public Iterable<Table> batches() {
    return scan();
  }

  /** The number of rows and the names of the columns, for people. */
  @Override
  public String toString() {
    return fault != null ? "a faulty table" : rows + " rows of " + columns.keySet();
  }
}
