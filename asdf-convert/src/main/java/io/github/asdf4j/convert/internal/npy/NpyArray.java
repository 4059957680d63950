package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.asdf.AsdfTable;
import io.github.asdf4j.convert.internal.format.ImportedColumns;
import io.github.asdf4j.convert.internal.table.IsoTime;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An array of NumPy's, in which any {@code datetime64} is read as counts.
 *
 * @param units the unit of each field that holds times, or of the whole array under an empty name
 */
record NpyArray(NdArray values, Map<String, ChronoUnit> units) {
  private static final Pattern TIME = Pattern.compile("([<>=])M8\\[(Y|M|W|D|h|m|s|ms|us|ns)]");
  private static final LocalDateTime EPOCH = LocalDateTime.of(1970, 1, 1, 0, 0);
  private static final DateTimeFormatter NANOSECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSSSS", Locale.ROOT);

  /** A header's {@code descr} with integers for its times, whose units are added to a map. */
  static @Nullable Object withCounts(
      @Nullable Object descr, String name, Map<String, ChronoUnit> units) {
    Matcher time = TIME.matcher(descr instanceof String text ? text : "");
    if (time.matches()) {
      units.put(name, unit(time.group(2)));
      return time.group(1) + "i8";
    }
    if (!name.isEmpty() || !(descr instanceof List<?> fields)) {
      return descr;
    }
    List<Object> changed = new ArrayList<>(fields);
    for (int i = 0; i < changed.size(); i++) {
      if (fields.get(i) instanceof List<?> parts
          && parts.size() > 1
          && parts.get(0) instanceof String field
          && !field.isEmpty()) {
        List<@Nullable Object> respelled = new ArrayList<>(parts);
        respelled.set(1, withCounts(parts.get(1), field, units));
        changed.set(i, respelled);
      }
    }
    return changed;
  }

  private static ChronoUnit unit(String code) {
    return switch (code) {
      case "Y" -> ChronoUnit.YEARS;
      case "M" -> ChronoUnit.MONTHS;
      case "W" -> ChronoUnit.WEEKS;
      case "D" -> ChronoUnit.DAYS;
      case "h" -> ChronoUnit.HOURS;
      case "m" -> ChronoUnit.MINUTES;
      case "s" -> ChronoUnit.SECONDS;
      case "ms" -> ChronoUnit.MILLIS;
      case "us" -> ChronoUnit.MICROS;
      default -> ChronoUnit.NANOS;
    };
  }

  /** A sentence for each column of times, since NumPy's have no zone. */
  List<String> assumptions(String name) {
    return units.keySet().stream()
        .map(field -> IsoTime.takenForUtc(field.isEmpty() ? name : field))
        .toList();
  }

  /** The array or, since no array holds times, a column or a table. */
  Node node(String name, @Nullable NdArray mask) {
    NdArray masked = mask == null ? values : values.withMask(mask);
    ChronoUnit whole = units.get("");
    if (units.isEmpty()) {
      return Node.of(masked);
    }
    List<Column> columns = new ArrayList<>();
    for (Column column :
        whole == null ? Table.of(Node.of(masked)).columns() : List.of(Column.of(name, masked))) {
      ChronoUnit unit = units.getOrDefault(column.name(), whole);
      columns.add(unit == null ? column : times(column, unit));
    }
    Node tree = AsdfTable.tree(Table.of(columns, Node.of(Map.of())), AsdfTable.STANDARD);
    return tree.at(whole == null ? "/data" : "/data/columns/0");
  }

  /** NaT, the least count, is missing. NumPy's times have no scale, and are taken for UTC. */
  private static Column times(Column column, ChronoUnit unit) {
    NdArray counts = column.values().filled(Long.MIN_VALUE);
    int length = IsoTime.LENGTH + (unit == ChronoUnit.NANOS ? 3 : 0);
    Datatype type = Datatype.string(Datatype.Kind.UCS4, length);
    NdArray text =
        NdArray.produced(
            type,
            counts.shape(),
            (start, into) -> {
              long[] run = new long[into.remaining() / type.size()];
              counts.read(start, run);
              for (long count : run) {
                String time = spell(count == Long.MIN_VALUE ? 0 : count, unit, column.name());
                ImportedColumns.putText(time.substring(0, length), length, into);
              }
            });
    NdArray missing =
        NdArray.produced(
            Datatype.of(Datatype.Kind.BOOL8),
            counts.shape(),
            (start, into) -> {
              long[] run = new long[into.remaining()];
              counts.read(start, run);
              for (long count : run) {
                into.put((byte) (count == Long.MIN_VALUE ? 1 : 0));
              }
            });
    return ImportedColumns.asTimes(column.withValues(text.withMask(missing)), "utc");
  }

  private static String spell(long count, ChronoUnit unit, String name) {
    try {
      LocalDateTime time = EPOCH.plus(count, unit);
      if (time.getYear() >= 0 && time.getYear() <= 9999) {
        return NANOSECONDS.format(time);
      }
    } catch (DateTimeException | ArithmeticException e) {
      // It is as far out of range as those that get here without failing.
    }
    throw new UnsupportedFeatureException(name + " holds a time outside the years 0 to 9999");
  }
}
