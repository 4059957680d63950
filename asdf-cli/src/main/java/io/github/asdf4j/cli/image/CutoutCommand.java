package io.github.asdf4j.cli.image;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.cli.convert.StandardOutput;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Commas;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Hints;
import io.github.asdf4j.cli.shell.LossOptions;
import io.github.asdf4j.cli.shell.PictureOptions;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.format.HoldsImage;
import io.github.asdf4j.convert.internal.format.Replacement;
import io.github.asdf4j.convert.internal.image.Angles;
import io.github.asdf4j.convert.internal.image.Cutout;
import io.github.asdf4j.convert.internal.image.CutoutBatch;
import io.github.asdf4j.convert.internal.image.Extent;
import io.github.asdf4j.convert.internal.image.FlagMask;
import io.github.asdf4j.convert.internal.image.Picture;
import io.github.asdf4j.convert.internal.image.Positions;
import io.github.asdf4j.convert.internal.image.Product;
import io.github.asdf4j.convert.internal.image.Region;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.spi.Location;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes rectangles of an image, found by pixel or by sky position. */
public final class CutoutCommand extends Command {
  private final Argument<String> file = syntax.parameter("FILE", "The file that holds the image.");
  private final Argument<String> output =
      syntax.parameter(
          "OUT",
          "The file to write ("
              + Formats.extensions(HoldsImage.class)
              + "), - for standard output, or a folder for --positions.");
  private final Argument<String> center =
      syntax.option(
          "--center",
          "RA,DEC",
          String.class,
          "The centre on the sky (ICRS), in degrees or sexagesimal.");
  private final Argument<String> pixel =
      syntax.option(
          "--pixel", "X,Y", String.class, "The centre as a column and a row, counted from 0.");
  private final Argument<String> positions =
      syntax.option(
          "--positions",
          "TABLE",
          String.class,
          "Write a cutout for each row of this table, at its columns ra and dec.");
  private final Argument<String> size =
      syntax.option(
          "--size",
          "SIZE",
          String.class,
          "The size in pixels or as an angle, such as 64, 64x32 or 10arcsec.");
  private final Argument<Boolean> pad =
      syntax.flag(
          "--pad",
          "Keep the full size at the image's edge, and mark the pixels beyond it as missing.");
  private final Argument<String> to =
      syntax.option(
          "--to",
          "FORMAT",
          String.class,
          "The format for standard output, or for a folder, whose default is fits.");
  private final Argument<String> select =
      syntax.option(
          "--select", "POINTER", String.class, "Cut the image or product at this pointer.");
  private final Argument<String> maskDq =
      syntax.option(
          "--mask-dq",
          "NAME,...",
          String.class,
          "Mark pixels with any of these quality flags, such as DO_NOT_USE, as missing.");
  private final PictureOptions pictures = new PictureOptions(syntax);
  private final LossOptions loss = new LossOptions(syntax);
  private final Argument<Boolean> force = syntax.flag("--force", "Replace OUT if it exists.");

  public CutoutCommand() {
    super("cutout", "Writes a rectangle of an image, with its world coordinates.");
    syntax.describe("A rectangle that crosses the edge of the image is clipped.");
    syntax.examples(
        "cutout image.asdf galaxy.fits --center 270.01,65.99 --size 100",
        "cutout image.asdf stamps --positions sources.csv --size 10arcsec --pad",
        "cutout image.asdf star.asdf --pixel 2044,2044 --size 64",
        "cutout image.asdf errors.png --pixel 500,500 --size 256 --select /roman/err");
  }

  @Override
  protected void run(Console console) {
    boolean isBatch = positions.orNull() != null;
    if (Stream.of(center, pixel, positions).filter(one -> one.orNull() != null).count() != 1
        || (size.orNull() == null && !isBatch)) {
      throw new IllegalArgumentException(
          "give --size N, and either --center RA,DEC or --pixel X,Y or --positions TABLE");
    }
    Extent extent = size.orNull() == null ? null : Extent.parse(size.get());
    HoldsImage format = format(isBatch);
    for (String option : List.of("--stretch", "--limits", "--png-size")) {
      if (!format.options().contains(option) && syntax.givenOptions().contains(option)) {
        throw new IllegalArgumentException(
            option + " means nothing for " + format.extensions().get(0) + " output");
      }
    }
    Picture picture = pictures.picture();
    try (Import source = read(file.get(), console)) {
      Location input = location(file.get());
      if (!isBatch && !output.get().equals(STANDARD)) {
        Replacement.check(input, source.tree(), path(output.get()), force.get());
      }
      String pointer = pointer(Objects.requireNonNullElse(select.orNull(), ""));
      Product product = Product.of(rootOf(source), pointer);
      Cutout image =
          Cutout.whole(
              maskDq.orNull() == null
                  ? product
                  : FlagMask.apply(product, Commas.items(List.of(maskDq.get()))));
      int threads = isBatch ? 1 : readOptions().threads();
      Set<String> notes = Collections.synchronizedSet(new LinkedHashSet<>());
      BiConsumer<Cutout, Path> writer =
          (cutout, target) -> {
            Replacement.check(input, source.tree(), target, force.get());
            ExportSettings settings =
                new ExportSettings(threads, null, force.get(), true, share -> {}, loss.losses());
            format.export(cutout, rootOf(source).at(pointer), target, settings, picture);
            notes.addAll(settings.losses().report());
            Region region = cutout.region();
            if (cutout.isClipped()) {
              notes.add(
                  isBatch
                      ? "some cutouts are clipped at the edge; --pad keeps their size"
                      : "clipped at the edge to "
                          + region.width()
                          + " x "
                          + region.height()
                          + " pixels");
            }
          };
      String extension = format.extensions().get(0);
      if (isBatch) {
        writeMany(image, extent, extension, writer, console);
      } else if (output.get().equals(STANDARD)) {
        try (StandardOutput out = new StandardOutput(console.out(), extension)) {
          writer.accept(cut(image, Objects.requireNonNull(extent)), out.file());
          out.send();
        }
      } else {
        writer.accept(cut(image, Objects.requireNonNull(extent)), path(output.get()));
      }
      notes.forEach(console::note);
    }
  }

  private HoldsImage format(boolean isBatch) {
    boolean isFile = !isBatch && !output.get().equals(STANDARD);
    if (isFile && to.orNull() != null) {
      throw new IllegalArgumentException(
          "--to is for - or a folder; a file's name tells its format");
    } else if (isBatch && output.get().matches("(?i).*\\.(fits|asdf|png)")) {
      throw new IllegalArgumentException("with --positions, OUT is a folder and --to the format");
    } else if (!isFile && !isBatch && to.orNull() == null) {
      throw new IllegalArgumentException("standard output needs --to fits, asdf or png");
    }
    String name = isFile ? output.get() : "." + Objects.requireNonNullElse(to.orNull(), "fits");
    return Formats.of(HoldsImage.class, path(name));
  }

  private Cutout cut(Cutout image, Extent extent) {
    boolean onSky = center.orNull() != null;
    double[] at = onSky ? Angles.position(center.get()) : Commas.pixel(pixel.get());
    return onSky
        ? image.aroundSky(at[0], at[1], extent, pad.get())
        : image.aroundPixel(at[0], at[1], extent, pad.get());
  }

  private void writeMany(
      Cutout image,
      @Nullable Extent extent,
      String extension,
      BiConsumer<Cutout, Path> writer,
      Console console) {
    Path folder = path(output.get());
    try (Import table = read(positions.get(), console)) {
      Location input = location(positions.get());
      BiConsumer<Cutout, Path> guard =
          (cutout, target) -> Replacement.check(input, table.tree(), target, force.get());
      new CutoutBatch(image, new Positions(table.table(), extent), readOptions().threads())
          .write(folder, extension, pad.get(), guard.andThen(writer))
          .forEach(
              miss ->
                  console.fail(
                      miss.label()
                          + ": "
                          + (miss.cause() instanceof AsdfException fault
                              ? Hints.withRemedy(fault)
                              : miss.cause().getMessage()),
                      miss.cause()));
    }
  }
}
