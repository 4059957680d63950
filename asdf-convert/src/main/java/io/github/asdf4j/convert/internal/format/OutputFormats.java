package io.github.asdf4j.convert.internal.format;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Every format that can be written. */
public final class OutputFormats {
  private static final List<OutputFormat> ALL = List.of(new NpyFormat());

  private OutputFormats() {}

  /** The format that a file's name asks for. */
  public static Optional<OutputFormat> of(Path target) {
    String name = target.toString().toLowerCase(Locale.ROOT);
    return ALL.stream().filter(format -> name.endsWith(format.extension())).findFirst();
  }

  /** The extensions, for messages. */
  public static String extensions() {
    return ALL.stream().map(OutputFormat::extension).collect(Collectors.joining(", "));
  }
}
