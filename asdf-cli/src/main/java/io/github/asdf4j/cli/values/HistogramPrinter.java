package io.github.asdf4j.cli.values;

import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.internal.table.IsoTime;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.internal.text.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Draws a histogram as a line for each bin, or describes it for JSON. */
final class HistogramPrinter {
  private static final int USUAL_WIDTH = 80;
  private static final int MIN_BAR = 4;
  private static final int MAX_BAR = 50;
  private static final int MIN_DIGITS = 4;
  private static final int MAX_DIGITS = 17;

  private final Listing labels = new Listing("rlrr");
  private final List<Long> counts = new ArrayList<>();

  private HistogramPrinter() {}

  static Map<String, Object> json(Histogram histogram, boolean times) {
    return Json.object(
        "scale", histogram.isLogarithmic() ? "log" : "linear",
        "edges", histogram.edges().stream().map(edge -> shown(edge, times)).toList(),
        "counts", histogram.counts(),
        "negative_infinity", histogram.negativeInfinities(),
        "positive_infinity", histogram.positiveInfinities(),
        "not_positive", histogram.isLogarithmic() ? histogram.notPositive() : null);
  }

  private static Object shown(Number value, boolean times) {
    return times ? IsoTime.of(value.longValue()) : value;
  }

  static void print(Output out, String title, Statistics row, Histogram histogram, boolean times) {
    HistogramPrinter printer = new HistogramPrinter();
    printer.addIfAny("-inf", histogram.negativeInfinities());
    printer.addIfAny("<= 0", histogram.notPositive());
    printer.addBins(histogram.edges(), histogram.counts(), times);
    printer.addIfAny("inf", histogram.positiveInfinities());
    printer.addIfAny("NaN", row.nans());
    printer.addIfAny("missing", row.missing());
    out.line("\n" + Text.safe(title) + (printer.counts.isEmpty() ? ": no values" : ""));
    printer.draw(out);
  }

  private void addIfAny(String label, long count) {
    if (count > 0) {
      add(label, label, count);
    }
  }

  private void add(String from, String to, long count) {
    boolean single = from.equals(to);
    labels.add(from, single ? "" : "to", single ? "" : to, Long.toString(count));
    counts.add(count);
  }

  private void addBins(List<Number> edges, long[] inBins, boolean times) {
    int digits = digits(edges);
    for (int i = 0; i < inBins.length; i++) {
      Number from = edges.get(i);
      if (edges.get(i + 1) instanceof BigInteger end) {
        Number last = end.subtract(BigInteger.ONE);
        add("" + shown(from, times), "" + shown(last, times), inBins[i]);
      } else {
        add(rounded(from, digits), rounded(edges.get(i + 1), digits), inBins[i]);
      }
    }
  }

  /** The fewest that tell the edges apart. */
  private static int digits(List<Number> edges) {
    long distinct = edges.stream().distinct().count();
    for (int digits = MIN_DIGITS; digits < MAX_DIGITS; digits++) {
      int tried = digits - 1;
      if (edges.stream().map(edge -> rounded(edge, tried)).distinct().count() == distinct) {
        return digits;
      }
    }
    return MAX_DIGITS;
  }

  private static String rounded(Number edge, int digits) {
    double near = new BigDecimal(edge.doubleValue()).round(new MathContext(digits)).doubleValue();
    return Spelling.spell(Double.isFinite(near) ? near : edge.doubleValue());
  }

  private void draw(Output out) {
    boolean blocks = "UTF-8".equals(System.getProperty("native.encoding"));
    long most = counts.stream().mapToLong(count -> count).max().orElse(1);
    List<String> lines = labels.lines();
    for (int i = 0; i < lines.size(); i++) {
      String label = "  " + lines.get(i);
      int room = Math.max(MIN_BAR, Math.min(MAX_BAR, width() - label.length() - 2));
      // Rounded up, so that a bin with one value does not look empty.
      int length = (int) Math.ceil((double) counts.get(i) / (double) most * room);
      out.line(length == 0 ? label : label + "  " + (blocks ? "█" : "#").repeat(length));
    }
  }

  private static int width() {
    String columns = System.getenv("COLUMNS");
    return columns != null && columns.matches("[1-9]\\d{0,4}")
        ? Integer.parseInt(columns)
        : USUAL_WIDTH;
  }
}
