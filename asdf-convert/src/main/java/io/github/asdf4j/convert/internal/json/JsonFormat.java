package io.github.asdf4j.convert.internal.json;

import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.TreeJson;
import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.io.LocalFiles;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;

/** The values of a tree as JSON, streamed. */
public final class JsonFormat implements OutputFormat {
  @Override
  public List<String> extensions() {
    return List.of(".json");
  }

  @Override
  public List<String> write(Conversion conversion) {
    Located tree = conversion.selection();
    double values = 1;
    for (Located array : tree.dataArrays()) {
      values += (double) conversion.view().of(array).size();
    }
    try (AtomicOutput file = AtomicOutput.create(conversion.target(), conversion.replace())) {
      OutputStream stream = Channels.newOutputStream(file.channel());
      Output out = new Output(new Metered(stream, values, conversion.progress()));
      TreeJson.print(out, tree, conversion.view());
      out.flush();
      file.commit();
    } catch (UncheckedIOException e) {
      throw LocalFiles.failure(
          conversion.target().toString(), Objects.requireNonNull(e.getCause()));
    }
    return conversion.pointers();
  }

  /** Estimates progress from the commas, as there is about one for each value. */
  private static final class Metered extends FilterOutputStream {
    private final double values;
    private final DoubleConsumer progress;
    private long commas;

    Metered(OutputStream stream, double values, DoubleConsumer progress) {
      super(stream);
      this.values = values;
      this.progress = progress;
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
      for (int i = from; i < from + length; i++) {
        commas += bytes[i] == ',' ? 1 : 0;
      }
      progress.accept(Math.min(1, commas / values));
    }
  }
}
