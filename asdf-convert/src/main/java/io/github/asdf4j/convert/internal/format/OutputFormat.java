package io.github.asdf4j.convert.internal.format;

/** A kind of file that an ASDF file can be converted to. {@link OutputFormats} lists them. */
public interface OutputFormat {
  /** The end of such files' names, in lower case and with its dot. */
  String extension();

  /** Writes the target, whole or not at all. */
  void write(Conversion conversion);
}
