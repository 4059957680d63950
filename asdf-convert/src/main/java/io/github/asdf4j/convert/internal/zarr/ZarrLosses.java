package io.github.asdf4j.convert.internal.zarr;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Node;
import io.github.asdf4j.compression.internal.zarr.ZarrTimes;
import io.github.asdf4j.convert.internal.asdf.AsdfFormat;
import io.github.asdf4j.convert.internal.edit.TreeEditor;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Names what arrays from Zarr say beyond their values, where a finished output lacks it. */
public final class ZarrLosses {
  /** Where an array inside an ASDF file has its attributes. */
  static final String ATTRIBUTES = "/.zarray/attributes";

  private ZarrLosses() {}

  public static void report(Conversion conversion, OutputFormat format) {
    if (format instanceof ZarrFormat) {
      return;
    }
    List<Located> arrays = new ArrayList<>();
    conversion.selected().forEach(at -> arrays.addAll(at.dataArrays()));
    arrays.removeIf(at -> timesOf(at.node()).isEmpty() && !hasAttributes(at.node()));
    if (format instanceof AsdfFormat asdf && !arrays.isEmpty()) {
      try (Input output = asdf.open(Location.of(conversion.target()), conversion.options())) {
        Node tree = output.root().node();
        arrays.removeIf(at -> tree.find(at.pointer()).filter(TreeEditor::isChunked).isPresent());
      }
    }
    List<String> times = new ArrayList<>();
    arrays.forEach(
        at -> timesOf(at.node()).ifPresent(type -> times.add(at.pointer() + " (" + type + ")")));
    conversion
        .losses()
        .omit("the type of the dates or durations, which are plain counts, in", times);
    conversion
        .losses()
        .omit(
            "the attributes of",
            arrays.stream().filter(at -> hasAttributes(at.node())).map(Located::pointer).toList());
  }

  private static boolean hasAttributes(Node array) {
    return array.find(ATTRIBUTES).filter(node -> !Located.children(node).isEmpty()).isPresent();
  }

  private static Optional<String> timesOf(Node array) {
    try {
      return ZarrTimes.typeOf(array.asArray());
    } catch (AsdfException unreadable) {
      // The conversion has passed, so it did not need this array's values.
      return Optional.empty();
    }
  }
}
