package io.github.asdf4j.astro;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.internal.text.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Named columns of equal length, wherever they are stored. Immutable, and safe for many threads. A
 * table is a view: only the columns and rows that are read are decoded, and its file must be open.
 */
public final class Table {
  private static final long BATCH_BYTES = 16 << 20;

  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final long rows;
  private final Node metadata;
  private final @Nullable AsdfException fault;

  private Table(AsdfException fault) {
    this.rows = 0;
    this.metadata = Node.of(Map.of());
    this.fault = fault;
  }

  private Table(List<Column> columns, long rows, Node metadata) {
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
    return new Table(columns, columns.isEmpty() ? 0 : columns.get(0).shape()[0], metadata);
  }

  /**
   * A node as a table: an astropy or core table, a record array, or a mapping of equally long
   * arrays, quantities or times, whose other entries become the metadata. Records and coordinates
   * give a column for each part, named as in {@code pos.ra}.
   *
   * @throws MismatchException if the node is no table; the message says why
   */
  public static Table of(Node node) {
    return TreeTables.read(node);
  }

  /**
   * The tables in a tree by pointer, in tree order. A mapping of arrays counts if one of them has a
   * single axis, or if it has a sibling {@code header}, which becomes its metadata. The root counts
   * only if there is no other table.
   *
   * <p>A faulty table is listed too, and each of its methods throws the fault.
   */
  public static Map<String, Table> in(Node tree) {
    return TreeTables.find(tree);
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
    return new Table(names.stream().map(this::column).toList(), rows(), metadata);
  }

  /**
   * A view of the rows from {@code from} up to {@code to}.
   *
   * @throws IndexOutOfBoundsException if the table lacks any of them; only array slices are clipped
   */
  public Table slice(long from, long to) {
    Objects.checkFromToIndex(from, to, rows());
    return new Table(
        columns.values().stream().map(column -> column.slice(from, to)).toList(),
        to - from,
        metadata);
  }

  /**
   * A view in which no time is rounded. A column of numbers that are finer than microseconds has
   * them as stored, without a {@link Column#timeScale}; its description gives the format and scale.
   */
  public Table unrounded() {
    return new Table(columns().stream().map(Column::unrounded).toList(), rows, metadata);
  }

  /** Consecutive views of about 16 MiB each, or of one row if that is more. */
  public Iterable<Table> batches() {
    double rowBytes = 0;
    for (Column column : columns()) {
      rowBytes +=
          (double) column.values().size() * column.values().datatype().size() / Math.max(1, rows);
    }
    long step = Math.max(1, (long) (BATCH_BYTES / Math.max(1, rowBytes)));
    return () ->
        LongStream.iterate(0, from -> from < rows, from -> from + step)
            .mapToObj(from -> slice(from, Math.min(rows, from + step)))
            .iterator();
  }

  /** The number of rows and the names of the columns, for people. */
  @Override
  public String toString() {
    return fault != null ? "a faulty table" : rows + " rows of " + columns.keySet();
  }
}
