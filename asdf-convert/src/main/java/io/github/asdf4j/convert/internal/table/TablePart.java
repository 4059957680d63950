package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.tree.Located;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What a table has besides its values, and a format may have no place for. */
public enum TablePart {
  UNITS,
  DESCRIPTIONS,
  TIME_SCALES,
  METADATA;

  /** Names this part of a table as left out, if the table has it. */
  void omit(Table table, Losses losses) {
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

  private static List<String> having(Table table, Function<Column, Optional<String>> part) {
    return table.columns().stream()
        .filter(column -> !part.apply(column).orElse("").isEmpty())
        .map(Column::name)
        .toList();
  }
}
