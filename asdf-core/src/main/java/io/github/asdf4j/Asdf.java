package io.github.asdf4j;

import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.validate.TreeRules;
import io.github.asdf4j.internal.validate.Validator;
import io.github.asdf4j.internal.write.Appender;
import io.github.asdf4j.internal.write.AsdfWriter;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.io.OutputStream;
import java.net.URI;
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

  /** Opens a URL with the default options. */
  public static AsdfFile open(URI url) {
    return open(url, ReadOptions.defaults());
  }

  /**
   * Opens an {@code http} or {@code https} URL, and fetches only the ranges that are read. Such a
   * file cannot refer to other files. Messages leave out the URL's user and query. A {@code file}
   * URL is opened as its path.
   *
   * @throws AsdfIoException if the server fails, now or in a later read, or the file changes
   */
  public static AsdfFile open(URI url, ReadOptions options) {
    return open(Location.of(url), options);
  }

  /** Opens the file at a location. The files that it refers to are sought in the same storage. */
  public static AsdfFile open(Location location, ReadOptions options) {
    return OpenFile.open(location, options);
  }

  /**
   * Opens the bytes of a source, and closes the source with the file or on failure. The file has no
   * folder, so it cannot refer to other files.
   */
  public static AsdfFile open(ByteSource source, ReadOptions options) {
    return OpenFile.open(source, options);
  }

  /** Validates a file with the default options. */
  public static Validation validate(Path path) {
    return validate(path, ReadOptions.defaults());
  }

  /**
   * Checks a file's layout, block index, references and checksums, and decodes every array and
   * block in bounded memory. If the file's folder has a {@code checksums.crc32}, that is checked
   * too. Whatever is wrong, even that the file is missing, is reported and not thrown.
   *
   * @param options the threads, limits and allowed folders; checksums are always checked
   * @throws CancelledException if the thread is interrupted
   */
  public static Validation validate(Path path, ReadOptions options) {
    return validate(Location.of(path), options);
  }

  /** Validates the file at a location, as {@link #validate(Path, ReadOptions)} does. */
  public static Validation validate(Location location, ReadOptions options) {
    return Validator.validate(location, options, TreeRules.NONE);
  }

  /** Validates the bytes of a source, and closes it. */
  public static Validation validate(ByteSource source, ReadOptions options) {
    return Validator.validate(source, options);
  }

  /** Writes a tree with the default options. */
  public static void write(Node tree, Path path) {
    write(tree, path, WriteOptions.defaults());
  }

  /**
   * Writes a tree to a file, which appears whole or not at all. The path may be that of the open
   * file that the tree came from.
   *
   * <p>A tree that is the root of an open file, or was derived from it, is a rewrite: the file's
   * standard, comments, unused blocks and block numbers are kept. Any other mapping makes a new
   * file.
   *
   * @throws IllegalArgumentException if the tree is not a mapping, or an option is wrong
   */
  public static void write(Node tree, Path path, WriteOptions options) {
    PendingChecks.forPass(
        options.settings.verify, () -> AsdfWriter.write(tree, path, options.settings));
  }

  /**
   * Writes a tree to a stream, which is flushed and left open. A block's header holds its size and
   * checksum, so a large block that is encoded anew waits in a temporary file.
   */
  public static void write(Node tree, OutputStream stream, WriteOptions options) {
    PendingChecks.forStream(
        options.settings.verify, () -> AsdfWriter.write(tree, stream, options.settings));
  }

  /**
   * Adds rows to the {@linkplain ArrayStorage#STREAMED streamed} array of a file, in place. They
   * must have its datatype, and its shape after the first axis. On failure no row is added.
   */
  public static void append(Path path, NdArray rows) {
    Appender.append(path, rows);
  }
}
