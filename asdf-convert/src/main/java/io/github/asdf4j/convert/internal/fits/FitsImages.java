package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.Node;
import io.github.asdf4j.convert.internal.image.Cutout;
import io.github.asdf4j.convert.internal.image.MetaCards;
import io.github.asdf4j.convert.internal.image.Plane;
import io.github.asdf4j.convert.internal.image.WcsCards;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.internal.io.AtomicOutput;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;

/** A FITS file with a product's metadata in its primary HDU, and an extension for each array. */
public final class FitsImages {
  private static final int MAX_NAME = 60;

  private final Cutout cutout;
  private final Losses losses;
  private final Map<String, Object> coordinates;
  private final Set<String> names = new HashSet<>();
  private long written;

  private FitsImages(Cutout cutout, Losses losses) {
    this.cutout = cutout;
    this.losses = losses;
    coordinates = WcsCards.of(cutout.sky(), cutout.region(), losses);
  }

  /** Writes the file. */
  public static void write(Cutout cutout, Path target, ExportSettings settings) {
    FitsImages images = new FitsImages(cutout, settings.losses());
    AtomicOutput.write(target, settings.replace(), out -> images.write(out, settings));
  }

  private void write(FileChannel out, ExportSettings settings) throws IOException {
    List<Plane> planes = cutout.planes();
    double total = planes.stream().mapToDouble(plane -> (double) plane.array().size()).sum();
    LongConsumer progress =
        count -> {
          written += count;
          settings.progress().accept((double) written / total);
        };
    HduWriter.write(out, primary(), none -> {});
    for (Plane plane : planes) {
      ImageData data = new ImageData(plane.array());
      FitsHeader header = new FitsHeader();
      data.describe(header);
      describe(plane, header);
      HduWriter.write(out, header, into -> data.write(into, progress));
    }
  }

  private FitsHeader primary() {
    FitsHeader header =
        new FitsHeader().add("SIMPLE", true).add("BITPIX", 8).add("NAXIS", 0).add("EXTEND", true);
    cutout
        .product()
        .meta()
        .ifPresent(
            meta -> {
              FitsMetadata.add(Node.of(MetaCards.values(meta)), header, losses);
              MetaCards.times(meta).forEach(header::add);
            });
    cutout.sky().footprint(cutout.region()).ifPresent(polygon -> header.add("S_REGION", polygon));
    return header;
  }

  private void describe(Plane plane, FitsHeader header) {
    header.add("EXTNAME", name(plane));
    if (plane.unit() != null) {
      FitsUnit.add("BUNIT", plane.unit(), plane.name(), header, losses);
    }
    if (cutout.isCutout()) {
      header.add("LTV1", -cutout.region().x()).add("LTV2", -cutout.region().y());
    }
    if (cutout.isCutout() || cutout.product().isAligned(plane)) {
      coordinates.forEach(header::add);
      if (coordinates.containsKey("SIPMXERR")) {
        header.comment("This WCS is a fit. SIPMXERR is its worst error, in pixels.");
      }
    }
  }

  /** Readers find an extension by name, whatever its case, so no two may differ only in that. */
  private String name(Plane plane) {
    String plain = plane.name().replaceAll("[^A-Za-z0-9_.-]", "_").toUpperCase(Locale.ROOT);
    String stem =
        plane.name().equals("data") || plain.isEmpty()
            ? "SCI"
            : plain.substring(0, Math.min(MAX_NAME, plain.length()));
    String name = stem;
    for (int number = 2; !names.add(name); number++) {
      name = stem + "_" + number;
    }
    return name;
  }
}
