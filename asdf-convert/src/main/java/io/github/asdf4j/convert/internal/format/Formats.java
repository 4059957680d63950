package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.ReadOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Every format that can be read or written. */
public final class Formats {
  private static final List<InputFormat> INPUTS =
      List.of(
          new AsdfFormat(),
          new YamlFormat(),
          new FitsImport(),
          new NpyFormat(),
          new B2ndFormat(),
          new ZarrFormat(),
          new ZfpFormat());
  private static final List<OutputFormat> OUTPUTS =
      List.of(
          new AsdfFormat(),
          new YamlFormat(),
          new JsonFormat(),
          new PngFormat(),
          new TableOutput(".parquet", "--columns", "--codec"),
          new TableOutput(".csv", "--columns"),
          new FitsOutput(),
          new TableOutput(".npz", "--columns"),
          new NpyFormat(),
          new B2ndFormat(),
          new ZarrFormat(),
          new ZfpFormat());

  private Formats() {}

  /** Opens a file in the format that its name tells, or else as ASDF. */
  public static Input open(Path path, ReadOptions options) {
    return named(INPUTS, path).orElse(INPUTS.get(0)).open(path, options);
  }

  /** The format that a file's name asks for. */
  public static OutputFormat output(Path target) {
    return named(OUTPUTS, target)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    target + ": the name of the output must end in " + outputExtensions()));
  }

  public static String inputExtensions() {
    return extensions(INPUTS);
  }

  public static String outputExtensions() {
    return extensions(OUTPUTS);
  }

  private static <F extends Format> Optional<F> named(List<F> formats, Path path) {
    String name = path.toString().toLowerCase(Locale.ROOT);
    for (F format : formats) {
      for (String extension : format.extensions()) {
        if (name.endsWith(extension)) {
          return Optional.of(format);
        }
      }
    }
    return Optional.empty();
  }

  private static String extensions(List<? extends Format> formats) {
    List<String> all = new ArrayList<>();
    for (Format format : formats) {
      all.addAll(format.extensions());
    }
    return String.join(", ", all);
  }
}
