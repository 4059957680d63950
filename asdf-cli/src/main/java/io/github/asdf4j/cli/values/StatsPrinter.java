package io.github.asdf4j.cli.values;

import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.values.Statistics.Spread;
import io.github.asdf4j.convert.internal.table.IsoTime;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.internal.text.Spelling;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints statistics as aligned text, or as lines of JSON. */
final class StatsPrinter {
  private static final MathContext SHOWN_DIGITS = new MathContext(9);

  private record Row(
      Subject subject, Statistics part, String unit, @Nullable Map<String, Long> flags) {
    String type() {
      return subject.times() ? "time" : part.datatype().toString();
    }

    String label(boolean withTable) {
      String name =
          subject.column() == null
              ? subject.pointer()
              : (withTable ? subject.table() + " " : "") + subject.column();
      return part.field().isEmpty() ? name : name + "[" + part.field() + "]";
    }
  }

  private final Output out;
  private final boolean json;
  private final List<Row> rows = new ArrayList<>();

  StatsPrinter(Output out, boolean json) {
    this.out = out;
    this.json = json;
  }

  /**
   * Adds the parts of an array or a column. In JSON, a vector's line holds its components.
   *
   * @param flags the count of each flag, for the fields that hold flags
   */
  void add(Subject subject, List<Statistics> parts, Map<String, Map<String, Long>> flags) {
    List<Row> added =
        parts.stream()
            .map(
                part -> new Row(subject, part, subject.unit(part.field()), flags.get(part.field())))
            .toList();
    if (!json) {
      rows.addAll(added);
      return;
    }
    List<Map<String, Object>> components =
        added.stream().filter(row -> row.part.isComponent()).map(this::measures).toList();
    for (Row row : added.subList(0, added.size() - components.size())) {
      Map<String, Object> line =
          Json.object(
              "pointer", subject.pointer(),
              "column", subject.column(),
              "field", row.part.field().isEmpty() ? null : row.part.field(),
              "unit", row.unit.isEmpty() ? null : row.unit,
              "datatype", row.type());
      line.putAll(measures(row));
      line.putAll(Json.object("flags", row.flags));
      line.putAll(Json.object("components", components.isEmpty() ? null : components));
      Json.line(out, line);
    }
  }

  private Map<String, Object> measures(Row row) {
    Optional<List<Object>> figures = figures(row);
    Histogram histogram = row.part.histogram();
    return Json.object(
        "count", row.part.count(),
        "missing", row.part.missing(),
        "nan", row.part.nans(),
        "minimum", figures.map(all -> all.get(0)),
        "maximum", figures.map(all -> all.get(1)),
        "mean", figures.map(all -> all.get(2)),
        "deviation", figures.map(all -> all.get(3)),
        "histogram",
            histogram == null ? null : HistogramPrinter.json(histogram, row.subject.times()));
  }

  void finish() {
    if (json) {
      return;
    }
    boolean units = rows.stream().anyMatch(row -> !row.unit.isEmpty());
    boolean columns = rows.stream().allMatch(row -> row.subject.column() != null);
    boolean severalTables =
        rows.stream().map(row -> row.subject.table()).filter(Objects::nonNull).distinct().count()
            > 1;
    Listing listing = new Listing(units ? "lllrrrrrrr" : "llrrrrrrr");
    List<String> heading = new ArrayList<>(List.of(columns ? "column" : "array"));
    heading.addAll(units ? List.of("unit", "type") : List.of("type"));
    heading.addAll(List.of("count", "missing", "NaN", "minimum", "maximum", "mean", "deviation"));
    listing.add(heading);
    for (Row row : rows) {
      Statistics part = row.part;
      List<String> cells = new ArrayList<>(List.of(row.label(severalTables)));
      cells.addAll(units ? List.of(row.unit, row.type()) : List.of(row.type()));
      cells.addAll(List.of("" + part.count(), "" + part.missing(), "" + part.nans()));
      figures(row)
          .orElse(List.of("-", "-", "-", "-"))
          .forEach(one -> cells.add(Spelling.spell(one)));
      listing.add(cells);
    }
    listing.print(out);
    for (Row row : rows) {
      if (row.flags != null && !row.flags.isEmpty()) {
        Listing counts = new Listing("lr");
        counts.add(List.of("flags of " + row.label(severalTables), "count"));
        row.flags.forEach((name, count) -> counts.add(List.of(name, "" + count)));
        out.line("");
        counts.print(out);
      }
      Histogram histogram = row.part.histogram();
      if (histogram != null) {
        String title = row.label(severalTables) + (row.unit.isEmpty() ? "" : " (" + row.unit + ")");
        HistogramPrinter.print(out, title, row.part, histogram, row.subject.times());
      }
    }
  }

  private Optional<List<Object>> figures(Row row) {
    return Optional.ofNullable(row.part.spread()).map(all -> figures(all, row.subject.times()));
  }

  /** The minimum, maximum, mean and deviation. That of times is in seconds. */
  private List<Object> figures(Spread spread, boolean times) {
    return times
        ? List.of(
            IsoTime.of(spread.minimum().longValue()),
            IsoTime.of(spread.maximum().longValue()),
            IsoTime.of(Math.round(spread.mean())),
            shown(spread.deviation() / 1e6))
        : List.of(
            spread.minimum(), spread.maximum(), shown(spread.mean()), shown(spread.deviation()));
  }

  private double shown(double value) {
    return json || !Double.isFinite(value)
        ? value
        : BigDecimal.valueOf(value).round(SHOWN_DIGITS).doubleValue();
  }
}
