package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.io.LocalFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Where a table goes: a file that appears whole or not at all, or a stream that is left open. */
public final class Destination implements AutoCloseable {
  private static final int BUFFER_BYTES = 64 << 10;

  private final @Nullable Path path;
  private final boolean replace;
  private final @Nullable OutputStream stream;
  private @Nullable AtomicOutput file;

  private Destination(@Nullable Path path, boolean replace, @Nullable OutputStream stream) {
    this.path = path;
    this.replace = replace;
    this.stream = stream;
  }

  public static Destination of(Path path, boolean replace) {
    if (!replace && Files.isRegularFile(path)) {
      throw new AsdfIoException(path.toString(), new FileAlreadyExistsException(path.toString()));
    }
    return new Destination(path, replace, null);
  }

  public static Destination of(OutputStream stream) {
    return new Destination(null, false, new BufferedOutputStream(stream, BUFFER_BYTES));
  }

  /** Opens the output. Only that of a file is a {@link FileChannel}. */
  public WritableByteChannel open() {
    if (path == null) {
      return Channels.newChannel(Objects.requireNonNull(stream));
    }
    file = AtomicOutput.create(path, replace);
    return file.channel();
  }

  /** Writes a tree as all of the output, in place of opening it. */
  public void write(Node tree, WriteOptions options) {
    if (path == null) {
      Asdf.write(tree, Objects.requireNonNull(stream), options);
    } else {
      Asdf.write(tree, path, options.withReplace(replace));
    }
  }

  public boolean isStream() {
    return path == null;
  }

  /** The folder for temporary data. That of a file is known to be meant for this much. */
  Path folder() throws IOException {
    return path == null
        ? Path.of(System.getProperty("java.io.tmpdir"))
        : LocalFiles.real(path).resolveSibling("");
  }

  void commit() throws IOException {
    if (file != null) {
      file.commit();
    } else if (stream != null) {
      stream.flush();
    }
  }

  RuntimeException failure(IOException cause) {
    return LocalFiles.failure(toString(), cause);
  }

  @Override
  public void close() {
    if (file != null) {
      file.close();
    }
  }

  @Override
  public String toString() {
    return path == null ? "the output stream" : path.toString();
  }
}
