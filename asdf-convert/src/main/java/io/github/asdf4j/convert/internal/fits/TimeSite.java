package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.astro.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The place of a table's times (FITS 4.0, section 9.2.3). A header has room for one. */
final class TimeSite {
  private static final Map<String, Double> METRES = Map.of("m", 1.0, "km", 1000.0);
  private static final List<String> AXES = List.of("x", "y", "z");

  private TimeSite() {}

  /** Adds the cards, and returns the columns without the locations that those hold. */
  static List<Column> add(List<Column> columns, FitsHeader header) {
    List<Column> rest = new ArrayList<>();
    List<Double> first = List.of();
    for (Column column : columns) {
      List<Double> site = of(column);
      if (first.isEmpty() && !site.isEmpty()) {
        first = site;
        header
            .add("OBSGEO-X", site.get(0))
            .add("OBSGEO-Y", site.get(1))
            .add("OBSGEO-Z", site.get(2));
      }
      boolean held = !site.isEmpty() && site.equals(first);
      rest.add(held ? column.withMetadata(column.metadata().without("/location")) : column);
      if (held) {
        header.add("TRPOS" + rest.size(), "TOPOCENTER");
      }
    }
    return rest;
  }

  /** Geocentric metres; empty unless all the times of the column have one place. */
  private static List<Double> of(Column column) {
    List<Double> site = new ArrayList<>();
    for (String axis : AXES) {
      Optional<Node> part = column.metadata().find("/location/" + axis);
      Double factor = METRES.get(String.valueOf(value(part, "/unit").orElse("")));
      if (factor != null
          && value(part, "/value").orElse("") instanceof Number length
          && Double.isFinite(length.doubleValue())) {
        site.add(length.doubleValue() * factor);
      }
    }
    return column.timeScale().isPresent() && site.size() == AXES.size() ? site : List.of();
  }

  private static Optional<Object> value(Optional<Node> quantity, String pointer) {
    return quantity
        .flatMap(node -> node.find(pointer))
        .map(node -> node instanceof ScalarNode scalar ? scalar.value() : null);
  }
}
