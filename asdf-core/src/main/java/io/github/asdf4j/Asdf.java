package io.github.asdf4j;

import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.spi.ByteSource;
import java.nio.file.Path;

/** The way into the library. */
public final class Asdf {
  private Asdf() {}

  /** Opens a file with the default options. */
  public static AsdfFile open(Path path) {
    return open(path, ReadOptions.defaults());
  }

  /**
   * Opens a file and parses its tree. No array data is read until it is asked for.
   *
   * @throws AsdfException if the file cannot be read, is not ASDF, or has a damaged tree
   */
  public static AsdfFile open(Path path, ReadOptions options) {
    return OpenFile.open(path, options);
  }

  /**
   * Opens the bytes of a source, and closes the source with the file or on failure. The file has no
   * folder, so it cannot refer to other files.
   */
  public static AsdfFile open(ByteSource source, ReadOptions options) {
    return OpenFile.open(source, options);
  }
}
