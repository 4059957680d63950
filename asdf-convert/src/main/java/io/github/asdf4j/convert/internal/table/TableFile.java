package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.io.LocalFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** The steps that formats share when they write a table's file. */
public final class TableFile {
  /** Writes the bytes of a file, and leaves the channel open. */
  public interface Content {
    void writeTo(FileChannel out) throws IOException;
  }

  private TableFile() {}

  /** Writes a file that appears whole or not at all. */
  public static void write(Path target, ExportSettings settings, Content content) {
    try (AtomicOutput output = AtomicOutput.create(target, settings.replace())) {
      content.writeTo(output.channel());
      output.commit();
    } catch (IOException e) {
      throw LocalFiles.failure(target.toString(), e);
    }
  }

  public static void writeFully(WritableByteChannel out, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      out.write(bytes);
    }
  }
}
