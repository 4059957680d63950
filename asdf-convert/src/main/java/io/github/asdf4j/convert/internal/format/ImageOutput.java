package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.convert.internal.fits.FitsImages;
import io.github.asdf4j.convert.internal.image.Cutout;
import io.github.asdf4j.convert.internal.image.CutoutTree;
import io.github.asdf4j.convert.internal.image.Preview;
import io.github.asdf4j.convert.internal.image.Product;
import io.github.asdf4j.convert.internal.image.Stretch;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.loss.Unwritten;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.PendingChecks;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes a patch in the format that a file's name tells. */
public final class ImageOutput {
  public static final List<String> EXTENSIONS = List.of(".fits", ".asdf", ".png");

  private ImageOutput() {}

  /** The extension of a target, which must be one of those that can be written. */
  public static String extension(Path target) {
    return Formats.required(EXTENSIONS, List::of, target);
  }

  /** Writes the file, whole or not at all, and names what it lacks of the selected node. */
  public static void write(
      Cutout patch, Located selected, Path target, ExportSettings settings, Stretch stretch) {
    settings
        .losses()
        .omit("", Unwritten.in(List.of(selected), write(patch, target, settings, stretch)));
  }

  /** Returns the pointers that it dealt with. */
  public static List<String> write(
      Cutout patch, Path target, ExportSettings settings, Stretch stretch) {
    String extension = extension(target);
    String codec = settings.codec();
    if (codec != null && !codec.equals("none") && !extension.equals(".asdf")) {
      throw new IllegalArgumentException("a codec means nothing for " + extension + " output");
    }
    return PendingChecks.forPass(() -> write(patch, extension, target, settings, stretch));
  }

  private static List<String> write(
      Cutout patch, String extension, Path target, ExportSettings settings, Stretch stretch) {
    Losses losses = settings.losses();
    Product product = patch.product();
    return switch (extension) {
      case ".fits" -> {
        FitsImages.write(patch, target, settings);
        yield inFits(patch, losses);
      }
      case ".png" -> {
        Preview.write(
            patch.science().array(), target, stretch, settings.replace(), settings.progress());
        yield List.of(product.science().pointer());
      }
      default -> {
        Asdf.write(CutoutTree.of(patch, losses), target, options(patch, settings));
        yield CutoutTree.sources(product);
      }
    };
  }

  private static WriteOptions options(Cutout patch, ExportSettings settings) {
    WriteOptions options =
        WriteOptions.defaults()
            .withVerify(((StridedArray) patch.science().array()).origin().options().verify())
            .withThreads(settings.threads())
            .withReplace(settings.replace())
            .withProgress(settings.progress());
    return settings.codec() == null ? options : options.withCodec(settings.codec());
  }

  private static List<String> inFits(Cutout patch, Losses losses) {
    Product product = patch.product();
    List<String> written = new ArrayList<>();
    product
        .meta()
        .filter(
            meta ->
                !Located.children(meta).stream().allMatch(entry -> Product.isWcs(entry.getValue())))
        .ifPresent(meta -> written.add(product.owner().pointer() + "/meta"));
    product.root().node().find("/headers").ifPresent(headers -> written.add("/headers"));
    losses.omit("all but the main keywords of", written);
    product.wcs().ifPresent(wcs -> written.add(wcs.pointer()));
    patch.planes().forEach(plane -> written.add(product.pointerOf(plane)));
    return written;
  }
}
