package io.github.asdf4j.cli.values;

import io.github.asdf4j.astro.Column;
import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.values.Statistics.Spread;
import io.github.asdf4j.convert.internal.table.IsoTime;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.text.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Prints statistics as aligned text, or as lines of JSON. */
final class StatsPrinter {
  private static final MathContext SHOWN_DIGITS = new MathContext(9);

  private final Output out;
  private final boolean json;
  private final Listing listing = new Listing("llrrrrrrr");

  StatsPrinter(Output out, boolean json, boolean byColumn) {
    this.out = out;
    this.json = json;
    listing.add(
        byColumn ? "column" : "array",
        "type",
        "count",
        "missing",
        "NaN",
        "minimum",
        "maximum",
        "mean",
        "deviation");
  }

  /** Adds the parts of the array at a pointer, or of a column of the table there. */
  void add(String label, String pointer, @Nullable Column column, List<Statistics> parts) {
    boolean times = column != null && column.timeScale().isPresent();
    for (Statistics row : parts) {
      String type = times ? "time" : row.datatype().toString();
      Optional<List<Object>> figures =
          Optional.ofNullable(row.spread()).map(spread -> figures(spread, times));
      if (json) {
        Json.line(
            out,
            Json.object(
                "pointer", pointer,
                "column", column == null ? null : column.name(),
                "field", row.field().isEmpty() ? null : row.field(),
                "datatype", type,
                "count", row.count(),
                "missing", row.missing(),
                "nan", row.nans(),
                "minimum", figures.map(all -> all.get(0)),
                "maximum", figures.map(all -> all.get(1)),
                "mean", figures.map(all -> all.get(2)),
                "deviation", figures.map(all -> all.get(3))));
      } else {
        List<String> cells = new ArrayList<>();
        cells.add(row.field().isEmpty() ? label : label + "[" + row.field() + "]");
        cells.addAll(List.of(type, "" + row.count(), "" + row.missing(), "" + row.nans()));
        figures.orElse(List.of("-", "-", "-", "-")).forEach(one -> cells.add(Values.spell(one)));
        listing.add(cells);
      }
    }
  }

  void finish() {
    if (!json) {
      listing.print(out);
    }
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
