package io.github.asdf4j.convert;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.format.HoldsImage;
import io.github.asdf4j.convert.internal.format.Replacement;
import io.github.asdf4j.convert.internal.image.CutoutBatch;
import io.github.asdf4j.convert.internal.image.Extent;
import io.github.asdf4j.convert.internal.image.Limits;
import io.github.asdf4j.convert.internal.image.Picture;
import io.github.asdf4j.convert.internal.image.Positions;
import io.github.asdf4j.convert.internal.image.Stretch;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.npy.NpyWriter;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.registry.LossReport;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.internal.io.PendingChecks;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes tables, arrays and images to other formats, in bounded memory. Immutable. A target that
 * the values are read from is refused with an {@link IllegalArgumentException}.
 *
 * <p>Each {@code write} returns a sentence for each thing that the format has no place for. If a
 * value would change or come to mean something else, it throws a {@link MismatchException} and
 * writes nothing, unless the loss is {@linkplain #withAcceptLoss accepted}.
 */
public final class Export {
  private int threads = Runtime.getRuntime().availableProcessors();
  private @Nullable String codec;
  private @Nullable String layout;
  private @Nullable String dialect;
  private List<Long> tile = List.of();
  private boolean replace = true;
  private boolean acceptLoss;
  private boolean guard = true;
  private Picture picture = Picture.USUAL;
  private DoubleConsumer progress = share -> {};
  private Consumer<String> remarks = remark -> {};

  private Export() {}

  /** One thread per processor, each format's own codec, and an existing file is replaced. */
  public static Export defaults() {
    return new Export();
  }

  private Export with(Consumer<Export> change) {
    Export copy = new Export();
    copy.threads = threads;
    copy.codec = codec;
    copy.layout = layout;
    copy.dialect = dialect;
    copy.tile = tile;
    copy.replace = replace;
    copy.acceptLoss = acceptLoss;
    copy.guard = guard;
    copy.picture = picture;
    copy.progress = progress;
    copy.remarks = remarks;
    change.accept(copy);
    return copy;
  }

  /** Sets how many threads may work, counting the caller's. */
  public Export withThreads(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be 1 or more, not " + threads);
    }
    return with(copy -> copy.threads = threads);
  }

  /** Sets the compression, as {@code NAME[:key=value,...]}, for a format that has a choice. */
  public Export withCodec(String codec) {
    return with(copy -> copy.codec = codec);
  }

  /**
   * Sets how a table lies in an ASDF file: {@code astropy}, the default, or {@code plain}, which is
   * a mapping of arrays at {@code /data} and the metadata at {@code /header}.
   */
  public Export withLayout(String layout) {
    return with(copy -> copy.layout = layout);
  }

  /** Sets the dialect of a table in ASDF, as {@link WriteOptions#withDialect} does. */
  public Export withDialect(String dialect) {
    return with(copy -> copy.dialect = dialect);
  }

  /** Sets the tile of a table in ASDF, as {@link WriteOptions#withTile} does. */
  public Export withTile(long... shape) {
    return with(copy -> copy.tile = Arrays.stream(shape).boxed().toList());
  }

  /** Sets whether an existing file may be replaced. */
  public Export withReplace(boolean replace) {
    return with(copy -> copy.replace = replace);
  }

  /** Sets whether to write, and name, a value that changes or comes to mean something else. */
  public Export withAcceptLoss(boolean acceptLoss) {
    return with(copy -> copy.acceptLoss = acceptLoss);
  }

  /** Sets whether CSV text that a spreadsheet would run gets a quote mark in front. */
  public Export withGuard(boolean guard) {
    return with(copy -> copy.guard = guard);
  }

  /**
   * Sets how a PNG is shaded: {@code linear}, the default, {@code sqrt}, {@code log} or {@code
   * asinh}.
   */
  public Export withStretch(String name) {
    return with(
        copy -> copy.picture = new Picture(Stretch.named(name), picture.limits(), picture.side()));
  }

  /** Sets the values that a PNG shows as black and as white, in place of zscale's. */
  public Export withLimits(double low, double high) {
    return with(
        copy ->
            copy.picture = new Picture(picture.stretch(), new Limits(low, high), picture.side()));
  }

  /** Sets the pixels on the longer side of a PNG, up to 8192. */
  public Export withPngSize(int side) {
    return with(copy -> copy.picture = new Picture(picture.stretch(), picture.limits(), side));
  }

  /** Sets a listener for the share of the work that is done, from 0 to 1. */
  public Export withProgress(DoubleConsumer listener) {
    return with(copy -> copy.progress = listener);
  }

  /** Sets a listener for what a reader of an output should know, and is no loss. */
  public Export withRemarks(Consumer<String> listener) {
    return with(copy -> copy.remarks = listener);
  }

  private ExportSettings settings() {
    return new ExportSettings(
        threads, codec, replace, guard, progress, new Losses(acceptLoss), layout, dialect, tile);
  }

  private List<String> run(Consumer<ExportSettings> writer) {
    ExportSettings settings = settings();
    PendingChecks.forPass(() -> writer.accept(settings));
    settings.losses().remarks().forEach(remarks);
    return settings.losses().lost();
  }

  /**
   * Writes a table in the format that the file's name tells: {@code .parquet}, {@code .csv}, {@code
   * .fits}, {@code .npy}, {@code .npz} or {@code .asdf}. The file appears whole or not at all.
   *
   * @throws IllegalArgumentException if the name or the codec is wrong
   * @throws MismatchException if the format cannot hold a column
   */
  public List<String> write(Table table, Path target) {
    Replacement.check(table, target);
    return run(
        settings -> LossReport.tableFormat(target, settings).export(table, target, settings));
  }

  /** The same for the rows of a scan, in a pass of its own. */
  public List<String> write(Scan scan, Path target) {
    Replacement.check(scan, target);
    return run(settings -> LossReport.tableFormat(target, settings).export(scan, target, settings));
  }

  /**
   * Writes the rows of a scan to a stream, which is flushed and left open. No value leaves before
   * its checks have passed, but a failure leaves the bytes before it.
   *
   * @param format {@code parquet}, {@code csv}, {@code fits}, {@code npy}, {@code npz} or {@code
   *     asdf}
   */
  public List<String> write(Scan scan, OutputStream stream, String format) {
    return run(settings -> Formats.table(Path.of("." + format)).export(scan, stream, settings));
  }

  /** The same for a table. */
  public List<String> write(Table table, OutputStream stream, String format) {
    return write(table.scan(), stream, format);
  }

  /**
   * Starts a table that is written batch by batch, in the format that the file's name tells.
   *
   * @throws IllegalArgumentException if the name or the codec is wrong
   */
  public TableWriter open(Path target) {
    ExportSettings settings = settings();
    return new TableWriter(target, LossReport.tableFormat(target, settings), settings, remarks);
  }

  /**
   * Writes an array of any datatype as a {@code .npy} file, which appears whole or not at all. The
   * format has no masks, so an array with one must first be {@link NdArray#filled} or {@link
   * NdArray#unmasked}.
   *
   * @throws IllegalArgumentException if the name has another ending, or a codec was chosen
   */
  public List<String> write(NdArray array, Path target) {
    if (!target.toString().toLowerCase(Locale.ROOT).endsWith(".npy")) {
      throw new IllegalArgumentException(target + ": the name of an array must end in .npy");
    } else if (codec != null && !codec.equals("none")) {
      throw new IllegalArgumentException("a codec means nothing for .npy output");
    }
    settings().refuseAsdfChoices();
    Replacement.check(array, target);
    Located at = new Located(target.toString(), "", Node.of(array));
    return run(
        settings ->
            NpyWriter.write(
                ArrayView.PLAIN.withoutMask(at, settings.losses()), target, replace, progress));
  }

  /**
   * Writes an image as a {@code .fits}, {@code .asdf} or {@code .png} file, which appears whole or
   * not at all.
   *
   * @throws IllegalArgumentException if the name or the codec is wrong
   */
  public List<String> write(SkyImage image, Path target) {
    settings().refuseAsdfChoices();
    Replacement.check(image.cutout().product().root().node(), target);
    return run(settings -> image.write(target, settings, picture));
  }

  /**
   * Writes an image to a stream, which is flushed and left open. It passes through a temporary
   * file, so no byte leaves unless the image is whole.
   *
   * @param format {@code fits}, {@code asdf} or {@code png}
   */
  public List<String> write(SkyImage image, OutputStream stream, String format) {
    String extension = imageExtension(format);
    try {
      Path folder = Files.createTempDirectory("asdf-");
      Path file = folder.resolve("image" + extension);
      try {
        List<String> notes = write(image, file);
        Files.copy(file, stream);
        stream.flush();
        return notes;
      } finally {
        Files.deleteIfExists(file);
        Files.delete(folder);
      }
    } catch (IOException e) {
      throw new AsdfIoException("writing an image to a stream", e);
    }
  }

  /**
   * What came of a table of positions.
   *
   * @param misses a sentence for each row that gave no file
   * @param notes a sentence for each thing that the files lack
   */
  public record Cutouts(List<String> misses, List<String> notes) {}

  /**
   * Writes a cutout into a folder for each row of a table with the columns {@code ra} and {@code
   * dec}, and perhaps {@code name} and {@code size}. It goes on past a row that fails.
   *
   * @param size as for {@link SkyImage#aroundSky(String, String)}, for rows without their own
   * @param format {@code fits}, {@code asdf} or {@code png}
   */
  public Cutouts writeCutouts(
      SkyImage image, Table positions, String size, Path folder, String format) {
    settings().refuseAsdfChoices();
    Export each = withThreads(1).withProgress(share -> {});
    Set<String> notes = new ConcurrentSkipListSet<>();
    List<CutoutBatch.Miss> misses =
        new CutoutBatch(image.cutout(), new Positions(positions, Extent.parse(size)), threads)
            .write(
                folder,
                imageExtension(format),
                image.isPadded(),
                (cutout, target) -> {
                  Replacement.check(positions, target);
                  notes.addAll(each.write(image.with(cutout), target));
                });
    return new Cutouts(
        misses.stream().map(miss -> miss.label() + ": " + miss.cause().getMessage()).toList(),
        List.copyOf(notes));
  }

  private static String imageExtension(String format) {
    return Formats.of(HoldsImage.class, Path.of("." + format)).extensions().get(0);
  }
}
