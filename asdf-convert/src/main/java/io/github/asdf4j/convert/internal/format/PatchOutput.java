package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.convert.internal.fits.FitsImages;
import io.github.asdf4j.convert.internal.image.CutoutTree;
import io.github.asdf4j.convert.internal.image.Patch;
import io.github.asdf4j.convert.internal.image.Preview;
import io.github.asdf4j.convert.internal.image.Product;
import io.github.asdf4j.convert.internal.image.Stretch;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.PendingChecks;
import java.nio.file.Path;
import java.util.List;

/** Writes a patch in the format that a file's name tells. */
public final class PatchOutput {
  public static final List<String> EXTENSIONS = List.of(".fits", ".asdf", ".png");

  private PatchOutput() {}

  /** The extension of a target, which must be one of those that can be written. */
  public static String extension(Path target) {
    return Formats.required(EXTENSIONS, List::of, target);
  }

  /** Writes the file, whole or not at all. */
  public static void write(Patch patch, Path target, ExportSettings settings) {
    write(patch, target, settings, Stretch.LINEAR);
  }

  /** The same, with the stretch that a picture is to have. */
  public static void write(Patch patch, Path target, ExportSettings settings, Stretch stretch) {
    String extension = extension(target);
    String codec = settings.codec();
    if (codec != null && !codec.equals("none") && !extension.equals(".asdf")) {
      throw new IllegalArgumentException("a codec means nothing for " + extension + " output");
    }
    PendingChecks.forPass(() -> write(patch, extension, target, settings, stretch));
  }

  private static void write(
      Patch patch, String extension, Path target, ExportSettings settings, Stretch stretch) {
    Losses losses = settings.losses();
    switch (extension) {
      case ".fits" -> {
        FitsImages.write(patch, target, settings);
        noteOtherArrays(patch.product(), losses);
      }
      case ".png" ->
          Preview.write(
              patch.science().array(), target, stretch, settings.replace(), settings.progress());
      default -> Asdf.write(CutoutTree.of(patch, losses), target, options(patch, settings));
    }
  }

  private static WriteOptions options(Patch patch, ExportSettings settings) {
    WriteOptions options =
        WriteOptions.defaults()
            .withVerify(((StridedArray) patch.science().array()).origin().options().verify())
            .withThreads(settings.threads())
            .withReplace(settings.replace())
            .withProgress(settings.progress());
    return settings.codec() == null ? options : options.withCodec(settings.codec());
  }

  private static void noteOtherArrays(Product product, Losses losses) {
    if (!product.isModel()) {
      return;
    }
    List<String> others =
        Located.children(product.owner().node()).stream()
            .filter(entry -> entry.getValue().isArray())
            .map(entry -> product.owner().child(entry).pointer())
            .filter(at -> product.planes().stream().noneMatch(plane -> plane.pointer().equals(at)))
            .toList();
    losses.omit("the arrays", others);
  }
}
