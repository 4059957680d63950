package io.github.asdf4j.cli.image;

import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Commas;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.LossOptions;
import io.github.asdf4j.cli.shell.StretchOption;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.format.HoldsImage;
import io.github.asdf4j.convert.internal.format.Replacement;
import io.github.asdf4j.convert.internal.image.Cutout;
import io.github.asdf4j.convert.internal.image.Product;
import io.github.asdf4j.convert.internal.image.Region;
import io.github.asdf4j.convert.internal.image.Stretch;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import java.nio.file.Path;
import java.util.Objects;

/** Writes a square of an image, found by pixel or by sky position. */
public final class CutoutCommand extends Command {
  private final Argument<String> file = syntax.parameter("FILE", "The file that holds the image.");
  private final Argument<String> output =
      syntax.parameter("OUT", "The file to write: " + Formats.extensions(HoldsImage.class) + ".");
  private final Argument<String> center =
      syntax.option("--center", "RA,DEC", String.class, "The centre, in ICRS degrees.");
  private final Argument<String> pixel =
      syntax.option("--pixel", "X,Y", String.class, "The centre's column and row, from 0.");
  private final Argument<Integer> size =
      syntax.option(
          "--size", "N", Integer.class, "The side in pixels. It starts N / 2 before the centre.");
  private final Argument<String> select =
      syntax.option("--select", "POINTER", String.class, "Cut this image or product.");
  private final StretchOption stretch = new StretchOption(syntax);
  private final LossOptions loss = new LossOptions(syntax);
  private final Argument<Boolean> force = syntax.flag("--force", "Replace OUT if it exists.");

  public CutoutCommand() {
    super("cutout", "Writes a square of an image, with its world coordinates.");
    syntax.describe("Only the pieces that it touches are decoded. It is clipped at the edges.");
    syntax.examples(
        "cutout image.asdf galaxy.fits --center 270.01,65.99 --size 100",
        "cutout image.asdf star.asdf --pixel 2044,2044 --size 64",
        "cutout image.asdf errors.png --pixel 500,500 --size 256 --select /roman/err");
  }

  @Override
  protected void run(Console console) {
    boolean onSky = center.orNull() != null;
    if (onSky == (pixel.orNull() != null) || size.orNull() == null) {
      throw new IllegalArgumentException(
          "give --size N, and either --center RA,DEC or --pixel X,Y");
    }
    double[] at = onSky ? Commas.skyPosition(center.get()) : Commas.pixel(pixel.get());
    int side = size.get();
    Path target = path(output.get());
    HoldsImage format = Formats.of(HoldsImage.class, target);
    if (!format.options().contains("--stretch") && syntax.givenOptions().contains("--stretch")) {
      throw new IllegalArgumentException(
          "--stretch means nothing for " + format.extensions().get(0) + " output");
    }
    Stretch curve = stretch.stretch();
    try (Import source = read(file.get(), console)) {
      Replacement.check(location(file.get()), source.tree(), target, force.get());
      String pointer = pointer(Objects.requireNonNullElse(select.orNull(), ""));
      Cutout image = Cutout.whole(Product.of(rootOf(source), pointer));
      Cutout cutout =
          onSky ? image.aroundSky(at[0], at[1], side) : image.aroundPixel(at[0], at[1], side);
      ExportSettings settings =
          new ExportSettings(
              readOptions().threads(), null, force.get(), true, share -> {}, loss.losses());
      format.export(cutout, rootOf(source).at(pointer), target, settings, curve);
      settings.losses().report().forEach(console::note);
      Region region = cutout.region();
      if (region.width() < side || region.height() < side) {
        console.note(
            "clipped at the edge to " + region.width() + " x " + region.height() + " pixels");
      }
    }
  }
}
