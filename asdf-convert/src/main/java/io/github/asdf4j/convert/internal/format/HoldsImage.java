package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.convert.internal.image.Cutout;
import io.github.asdf4j.convert.internal.image.Picture;
import io.github.asdf4j.convert.internal.loss.Unwritten;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.io.PendingChecks;
import java.nio.file.Path;
import java.util.List;

/** An output that can hold an image, or a cutout of one. */
public interface HoldsImage extends OutputFormat {
  /** Writes the file, whole or not at all, and returns the pointers that it dealt with. */
  List<String> writeImage(Cutout cutout, Path target, ExportSettings settings, Picture picture);

  /** Writes the file, and names what it lacks of the selected node. */
  default void export(
      Cutout cutout, Located selected, Path target, ExportSettings settings, Picture picture) {
    String codec = settings.codec();
    if (codec != null && !codec.equals("none") && !options().contains("--codec")) {
      throw new IllegalArgumentException(
          "a codec means nothing for " + extensions().get(0) + " output");
    }
    List<String> written =
        PendingChecks.forPass(() -> writeImage(cutout, target, settings, picture));
    settings.losses().omit("", Unwritten.in(List.of(selected), written));
  }
}
