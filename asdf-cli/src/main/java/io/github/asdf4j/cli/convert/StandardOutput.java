package io.github.asdf4j.cli.convert;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.convert.internal.text.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A temporary file on its way to standard output, for a format that cannot stream. */
public final class StandardOutput implements AutoCloseable {
  private final Output out;
  private final Path folder;
  private final Path file;

  public StandardOutput(Output out, String extension) {
    this.out = out;
    try {
      folder = Files.createTempDirectory("asdf-");
    } catch (IOException e) {
      throw new AsdfIoException("making a temporary folder for standard output", e);
    }
    file = folder.resolve("output" + extension);
    folder.toFile().deleteOnExit();
    file.toFile().deleteOnExit();
  }

  public Path file() {
    return file;
  }

  /** Sends the file, if one was written. */
  public void send() {
    try {
      if (Files.exists(file)) {
        Files.copy(file, out);
      }
    } catch (IOException e) {
      throw new AsdfIoException(file.toString(), e);
    }
  }

  @Override
  public void close() {
    try {
      Files.deleteIfExists(file);
      Files.deleteIfExists(folder);
    } catch (IOException e) {
      throw new AsdfIoException(folder.toString(), e);
    }
  }
}
