package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.spi.ByteSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads the rows of CSV or TSV into columns. */
final class CsvImport {
  private static final Pattern ELEMENT = Pattern.compile("(?s)(.+?)((?:\\[\\d{1,6}]){1,16})");

  private final ByteSource source;
  private final CellStore store;
  private final List<String> remarks;
  private final CsvLayout layout;
  private final Row header;

  /** The column of each cell of a row. A vector has several. */
  private final List<InferredColumn> owners = new ArrayList<>();

  private final BitSet used = new BitSet();
  private boolean hasBare;

  CsvImport(ByteSource source, CsvLayout layout, CellStore store, List<String> remarks) {
    this.source = source;
    this.layout = layout;
    this.header = layout.header();
    this.store = store;
    this.remarks = remarks;
    hasBare = header.quoted().cardinality() < header.filled();
  }

  Table read() {
    makeColumns(names());
    Rows rows = new Rows(source, layout.separator());
    List<String> skipped = new ArrayList<>();
    long count = 0;
    for (Row row = rows.next(); row != null; row = rows.next()) {
      if (holdsValues(row)) {
        add(row);
      } else if (isWorthNaming(row) && count++ < 5) {
        skipped.add(Long.toString(row.line()));
      }
    }
    if (count > 0) {
      String lines =
          String.join(", ", skipped) + (count > 5 ? " and " + (count - 5) + " more" : "");
      remarks.add("left out titles, comments and rows without a value, at line " + lines);
    }
    Set<CellKind> marks = EnumSet.noneOf(CellKind.class);
    owners.forEach(column -> marks.addAll(column.sureMarks()));
    Set<InferredColumn> kept = new LinkedHashSet<>();
    used.stream().forEach(cell -> kept.add(owners.get(cell)));
    // Our own export has quotes around everything if no heading and no value can do without.
    boolean quotesMeanText =
        hasBare
            || CsvText.bareHeading(header.cells()) < 0
            || kept.stream().anyMatch(InferredColumn::isAbsent);
    List<Column> columns =
        kept.stream().map(column -> column.read(quotesMeanText, marks, remarks)).toList();
    return Table.of(columns, Node.of(Map.of()));
  }

  /** In a file of one column, a blank line may have meant a missing value. */
  private boolean isWorthNaming(Row skipped) {
    return skipped.line() != header.line() && (!skipped.isBlank() || header.size() == 1);
  }

  /** Spreadsheets pad with rows of separators. Programs, which quote headings, mean such rows. */
  private boolean holdsValues(Row row) {
    return row.line() > header.line()
        && !row.isBlank()
        && !(row.isComment() && row.size() < header.filled())
        && (row.filled() > 0 || !row.quoted().isEmpty() || header.quoted().get(0));
  }

  private void add(Row row) {
    if (row.size() < header.filled() || row.filled() > header.size()) {
      throw Row.fault(
          row.line(),
          "expected %s cells, as in the header at line %s, but found %s"
              .formatted(header.size(), header.line(), row.size()));
    } else if (header.size() > 1 && row.quoted().isEmpty() && row.cells().equals(header.cells())) {
      throw Row.fault(row.line(), "the header is repeated; remove it, or split the file");
    }
    for (int i = 0; i < owners.size(); i++) {
      String cell = i < row.size() ? row.cells().get(i) : "";
      owners.get(i).add(cell, row.quoted().get(i), row.line());
      if (!cell.isEmpty()) {
        used.set(i);
        hasBare |= !row.quoted().get(i);
      }
    }
    store.endRow();
  }

  /** The headings, with a name of its own for each that is empty or repeated. */
  private List<String> names() {
    Set<String> taken = new HashSet<>(header.cells());
    Set<String> names = new LinkedHashSet<>();
    List<String> renamed = new ArrayList<>();
    for (int i = 0; i < header.size(); i++) {
      String given = header.cells().get(i);
      used.set(i, !given.isEmpty());
      String name = given;
      while (name.isEmpty() || names.contains(name) || (!name.equals(given) && !taken.add(name))) {
        name = (name.isEmpty() ? "col" : name + "_") + (i + 1);
      }
      if (!given.isEmpty() && !name.equals(given)) {
        renamed.add(Row.shown(name));
      }
      names.add(name);
    }
    if (!renamed.isEmpty()) {
      remarks.add("repeated names have their column's number added: " + Losses.listed(renamed));
    }
    return List.copyOf(names);
  }

  /** A full run of headings such as {@code pos[0]}, {@code pos[1]} is one column. */
  private void makeColumns(List<String> names) {
    Set<String> taken = new HashSet<>(names);
    for (int from = 0, to; from < names.size(); from = to) {
      String base = base(names.get(from));
      to = from + 1;
      while (to < names.size() && base(names.get(to)).equals(base)) {
        to++;
      }
      List<String> run = names.subList(from, to);
      long[] shape = shape(run, base);
      if (shape.length > 0 && taken.add(base)) {
        owners.addAll(Collections.nCopies(run.size(), newColumn(base, shape)));
      } else {
        run.forEach(name -> owners.add(newColumn(name)));
      }
    }
  }

  private static String base(String name) {
    Matcher element = ELEMENT.matcher(name);
    return element.matches() ? element.group(1) : name;
  }

  private static long[] shape(List<String> run, String base) {
    long[] shape =
        Pattern.compile("\\d+")
            .matcher(run.get(run.size() - 1).substring(base.length()))
            .results()
            .mapToLong(index -> Long.parseLong(index.group()) + 1)
            .toArray();
    boolean isFull =
        Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b) == run.size()
            && IntStream.range(0, run.size())
                .allMatch(i -> run.get(i).equals(base + CsvTable.indices(i, shape)));
    return isFull ? shape : new long[0];
  }

  private InferredColumn newColumn(String name, long... shape) {
    return new InferredColumn(
        new TextColumn(name, shape, store, source.size()), layout.separator() == ';');
  }
}
