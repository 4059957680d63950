package io.github.asdf4j.cli.values;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.values.ArrayPrinter;
import io.github.asdf4j.internal.text.Spelling;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntConsumer;

/**
 * Prints a table as one line: an object with a list for each column. A scan gives rows, so the text
 * of more than one batch waits in a temporary file.
 */
public final class TableJson {
  private static final String TEMPORARY = "a temporary file";
  private static final int COPY_BYTES = 1 << 16;

  private final FileChannel file;
  private final String place;

  /** Where each list starts, column by column within each batch, and where the last one ends. */
  private final List<Long> bounds = new ArrayList<>(List.of(0L));

  private TableJson(FileChannel file, String place) {
    this.file = file;
    this.place = place;
  }

  public static void print(Output out, Table schema, Iterable<Table> rows, String place) {
    Iterator<Table> batches = rows.iterator();
    Table first = batches.hasNext() ? batches.next() : schema;
    List<Column> columns = first.columns();
    if (!batches.hasNext()) {
      object(out, columns, i -> ArrayPrinter.json(out, columns.get(i), place));
      return;
    }
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("asdf4j-", ".tmp"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      TableJson lists = new TableJson(file, place);
      lists.add(first);
      while (batches.hasNext()) {
        lists.add(batches.next());
      }
      object(out, columns, i -> lists.join(out, i, columns.size()));
    } catch (IOException e) {
      throw new AsdfIoException(TEMPORARY, e);
    }
  }

  private static void object(Output out, List<Column> columns, IntConsumer list) {
    out.print("{");
    for (int i = 0; i < columns.size(); i++) {
      out.print((i == 0 ? "" : ", ") + Spelling.quote(columns.get(i).name()) + ": ");
      list.accept(i);
    }
    out.line("}");
  }

  private void add(Table batch) throws IOException {
    Output text = new Output(Channels.newOutputStream(file));
    try {
      for (Column column : batch.columns()) {
        ArrayPrinter.json(text, column, place);
        text.flush();
        bounds.add(file.position());
      }
    } catch (UncheckedIOException e) {
      // It would be taken for a failure of standard output.
      throw new IOException(e.getMessage(), e);
    }
  }

  /** Prints one column's lists as one, so each goes without its brackets. */
  private void join(Output out, int column, int columns) {
    ByteBuffer bytes = ByteBuffer.allocate(COPY_BYTES);
    for (int list = column; list < bounds.size() - 1; list += columns) {
      out.print(list == column ? "[" : ", ");
      long end = bounds.get(list + 1) - 1;
      for (long at = bounds.get(list) + 1; at < end; at += bytes.limit()) {
        try {
          if (file.read(bytes.clear().limit((int) Math.min(COPY_BYTES, end - at)), at) < 0) {
            throw new IOException("it was cut short");
          }
        } catch (IOException e) {
          throw new AsdfIoException(TEMPORARY, e);
        }
        out.write(bytes.flip());
      }
    }
    out.print("]");
  }
}
