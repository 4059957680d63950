package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.tree.Located;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** What a table has besides its values, and a format may have no place for. */
public enum TablePart {
  UNITS,
  DESCRIPTIONS,
  TIME_SCALES,
  METADATA;

  /** Names this part of a table as left out, if the table has it. */
  public void omit(Table table, Losses losses) {
    switch (this) {
      case UNITS -> losses.omit("the units of", having(table, Column::unit));
      case DESCRIPTIONS -> losses.omit("the descriptions of", having(table, Column::description));
      case TIME_SCALES -> losses.omit("the time scales of", having(table, Column::timeScale));
      case METADATA ->
          losses.omit(
              "the table's metadata:",
              Located.children(table.metadata()).stream().map(Map.Entry::getKey).toList());
    }
  }

  /** Names all that a table has besides its values. */
  static void omitAll(Table table, Losses losses) {
    for (TablePart part : values()) {
      part.omit(table, losses);
    }
    omitColumnMetadata(table, losses);
  }

  /** Names what the columns' own metadata holds, but for what their descriptions repeat. */
  public static void omitColumnMetadata(Table table, Losses losses) {
    Map<String, List<String>> columns = new TreeMap<>();
    for (Column column : table.columns()) {
      for (String key : column.metadata().asMap().keySet()) {
        columns.computeIfAbsent(key, absent -> new ArrayList<>()).add(column.name());
      }
    }
    columns.remove("time");
    remarkStoredTimes(table, losses);
    columns.forEach((key, names) -> losses.omit("the " + key + " of", names));
  }

  /** Names the columns that other programs will not see as times. */
  public static void remarkStoredTimes(Table table, Losses losses) {
    for (Column column : table.columns()) {
      if (column.metadata().asMap().containsKey("time")) {
        losses.remark(
            column.name()
                + " is written as stored, since microseconds cannot hold it: "
                + column.description().orElse("a time"));
      }
    }
  }

  private static List<String> having(Table table, Function<Column, Optional<String>> part) {
    return table.columns().stream()
        .filter(column -> !part.apply(column).orElse("").isEmpty())
        .map(Column::name)
        .toList();
  }
}
