package io.github.asdf4j.convert;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.format.Formats;
import io.github.asdf4j.convert.internal.format.PatchOutput;
import io.github.asdf4j.convert.internal.format.Replacement;
import io.github.asdf4j.convert.internal.npy.NpyWriter;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.internal.io.PendingChecks;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleConsumer;

/**
 * Writes tables, arrays and images to other formats, in bounded memory. Immutable. A target that
 * the values are read from is refused with an {@link IllegalArgumentException}.
 */
public final class Export {
  private final ExportSettings settings;

  private Export(ExportSettings settings) {
    this.settings = settings;
  }

  /** One thread per processor, each format's own codec, and an existing file is replaced. */
  public static Export defaults() {
    return new Export(ExportSettings.defaults());
  }

  /** Sets how many threads may work, counting the caller's. */
  public Export withThreads(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("threads must be 1 or more, not " + threads);
    }
    return new Export(
        new ExportSettings(threads, settings.codec(), settings.replace(), settings.progress()));
  }

  /** Sets the compression, as {@code NAME[:key=value,...]}, for a format that has a choice. */
  public Export withCodec(String codec) {
    return new Export(
        new ExportSettings(settings.threads(), codec, settings.replace(), settings.progress()));
  }

  /** Sets whether an existing file may be replaced. */
  public Export withReplace(boolean replace) {
    return new Export(
        new ExportSettings(settings.threads(), settings.codec(), replace, settings.progress()));
  }

  /** Sets a listener for the share of the work that is done, from 0 to 1. */
  public Export withProgress(DoubleConsumer listener) {
    return new Export(
        new ExportSettings(settings.threads(), settings.codec(), settings.replace(), listener));
  }

  /**
   * Writes a table in the format that the file's name tells: {@code .parquet}, {@code .csv}, {@code
   * .fits}, {@code .npy}, {@code .npz} or {@code .asdf}. The file appears whole or not at all.
   *
   * @throws IllegalArgumentException if the name or the codec is wrong
   * @throws MismatchException if the format cannot hold a column
   */
  public void write(Table table, Path target) {
    Replacement.check(table, target);
    PendingChecks.forPass(() -> Formats.table(target).write(table, target, settings));
  }

  /**
   * Writes an array of any datatype as a {@code .npy} file, which appears whole or not at all. The
   * format has no masks, so an array with one must first be {@link NdArray#filled} or {@link
   * NdArray#unmasked}.
   *
   * @throws IllegalArgumentException if the name has another ending, or a codec was chosen
   */
  public void write(NdArray array, Path target) {
    if (!target.toString().toLowerCase(Locale.ROOT).endsWith(".npy")) {
      throw new IllegalArgumentException(target + ": the name of an array must end in .npy");
    } else if (settings.codec() != null && !settings.codec().equals("none")) {
      throw new IllegalArgumentException("a codec means nothing for .npy output");
    }
    Replacement.check(array, target);
    PendingChecks.forPass(
        () -> NpyWriter.write(array, target, settings.replace(), settings.progress()));
  }

  /**
   * Writes an image as a {@code .fits}, {@code .asdf} or {@code .png} file, which appears whole or
   * not at all.
   *
   * @return a sentence for each thing that the file could not hold, such as unsupported coordinates
   * @throws IllegalArgumentException if the name or the codec is wrong
   */
  public List<String> write(SkyImage image, Path target) {
    Replacement.check(image.patch().product().root().node(), target);
    return PatchOutput.write(image.patch(), target, settings);
  }
}
