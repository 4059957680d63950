package io.github.asdf4j.cli.values;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.io.FileSource;
import io.github.asdf4j.internal.io.PathLocation;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.spi.Location;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One column of several files, as the {@code pipe_asdf} protocol sends it. */
public final class PipeField {
  private final String name;
  private final List<NdArray> parts = new ArrayList<>();

  public PipeField(String name) {
    this.name = name;
  }

  /** Opens one of any number of files, which holds no descriptor between reads. */
  public static Input open(Location file, ReadOptions options) {
    return file instanceof PathLocation local && Formats.isAsdf(file)
        ? Input.of(file, OpenFile.open(FileSource.open(local.file(), false), file, options), false)
        : Formats.open(file, options);
  }

  /** Adds the column of the next file, and checks that it can be sent. Nothing is decoded yet. */
  public void add(Located root) {
    Located data = root.at("/data");
    String step = "/" + Pointers.escape(name);
    boolean isTable = data.node().isArray() || data.node().tag().isPresent();
    Located at =
        isTable ? new Located(root.file(), "/data" + step, column(data)) : root.at("/data" + step);
    if (!at.node().isArray()) {
      throw at.mismatch("this is not an array");
    }
    NdArray array = at.node().asArray();
    if (array.hasMask()) {
      throw at.mismatch("the array has a mask, which the protocol cannot carry");
    } else if (!parts.isEmpty() && !parts.get(0).datatype().equals(array.datatype())) {
      throw at.mismatch(
          "the values are "
              + array.datatype()
              + ", but those of the first file are "
              + parts.get(0).datatype());
    }
    parts.add(array);
  }

  private Node column(Located table) {
    try {
      return Node.of(Table.of(table.node()).unrounded().column(name).values());
    } catch (MismatchException e) {
      throw Faults.at(e, table.file(), table.pointer());
    }
  }

  /**
   * Sends the number of values, the size of one and the values. Returns the bytes of the values.
   */
  public long send(Consumer<ByteBuffer> out) {
    long count = parts.stream().mapToLong(NdArray::size).sum();
    int size = parts.get(0).datatype().size();
    out.accept(
        ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(count)
            .putInt(size)
            .flip());
    parts.forEach(part -> ArrayBytes.forEachBatch(part, out));
    return count * size;
  }
}
