package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.MappingNode;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.astro.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the footer's keys say of one column. */
final class ColumnFacts {
  @Nullable String unit;
  @Nullable String description;
  Node metadata = Node.of(Map.of());

  /** The scale of its times, if a key gives one. */
  @Nullable String timeScale;

  /** The column in which astropy keeps this one's mask. */
  @Nullable StoredColumn mask;

  /** Whether this is such a column. */
  boolean isMask;

  /** The datatype that we exported, or empty. */
  String datatype = "";

  /** The lengths of its lists, as far as they are known to be fixed. */
  List<Long> axes = List.of();

  /** Takes the unit and the description that a mapping has. */
  void learn(Node mapping) {
    unit = text(mapping, "unit").orElse(unit);
    description = text(mapping, "description").orElse(description);
  }

  static Optional<String> text(Node mapping, String key) {
    return mapping instanceof MappingNode
            && mapping.asMap().get(key) instanceof ScalarNode scalar
            && !scalar.isNull()
        ? Optional.of(scalar.text())
        : Optional.empty();
  }

  String scaleOrUtc() {
    return timeScale == null ? "utc" : timeScale;
  }

  Column applyTo(Column column) {
    Column result = column.withMetadata(metadata);
    result = unit == null ? result : result.withUnit(unit);
    return description == null ? result : result.withDescription(description);
  }
}
