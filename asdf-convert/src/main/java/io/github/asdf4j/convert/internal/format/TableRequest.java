package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.astro.Scan;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked of a table.
 *
 * @param columns those to take; none for all
 * @param narrowing adds columns, cuts rows and then takes the columns; null if it would only take
 * @param layout of a table in ASDF, if one was asked for
 * @param joined the inputs that become one table; none if the open input is all
 */
public record TableRequest(
    List<String> columns,
    @Nullable UnaryOperator<Scan> narrowing,
    @Nullable String layout,
    List<Scan.Source> joined) {
  /** Whether the output is to be a table, whatever else its format can hold. */
  public boolean isGiven() {
    return needsScan() || !columns.isEmpty() || layout != null;
  }

  /** Whether the rows or columns are other than those that the input stores. */
  boolean needsScan() {
    return narrowing != null || !joined.isEmpty() || columns.contains(Scan.FILE);
  }

  Scan narrowed(Scan scan) {
    if (narrowing != null) {
      return narrowing.apply(scan);
    }
    return columns.isEmpty() ? scan : scan.select(columns);
  }

  /** The joined inputs, with a slice that counts the rows of them all. */
  Scan ofJoined(@Nullable String slice) {
    return sliced(Scan.of(joined), slice);
  }

  /** The rows of a scan that a range such as {@code 100:200} or {@code -10:} names, if any. */
  public static Scan sliced(Scan all, @Nullable String slice) {
    if (slice == null) {
      return all;
    }
    Matcher range =
        Pattern.compile("(-?\\d{1,18})?:(-?\\d{1,18})?(:1?)?").matcher(slice.replaceAll("\\s", ""));
    if (!range.matches()) {
      throw new IllegalArgumentException(
          "the --slice of several files is a range of rows without a step, such as 100:200");
    }
    long rows = slice.contains("-") ? all.select(List.of()).rows().orElseThrow() : Long.MAX_VALUE;
    long from = bound(range.group(1), 0, rows);
    return all.slice(from, Math.max(from, bound(range.group(2), rows, rows)));
  }

  private static long bound(@Nullable String text, long absent, long rows) {
    long row = text == null ? absent : Long.parseLong(text);
    return row < 0 ? Math.max(0, rows + row) : row;
  }
}
