package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.io.LocalFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;

/** Streams an array to a {@code .npy} file, which appears whole or not at all. */
public final class NpyWriter {
  private NpyWriter() {}

  public static void write(NdArray array, Path target, boolean replace, DoubleConsumer progress) {
    try (AtomicOutput output = AtomicOutput.create(target, replace);
        ArrayCursor cursor = array.cursor()) {
      output.write(NpyHeader.of(array.datatype(), array.shape()));
      double total = (double) array.size() * array.datatype().size();
      double done = 0;
      for (ByteBuffer batch = cursor.readBatch();
          batch.hasRemaining();
          batch = cursor.readBatch()) {
        done += batch.remaining();
        output.write(batch);
        progress.accept(done / total);
      }
      output.commit();
    } catch (IOException e) {
      throw LocalFiles.failure(target.toString(), e);
    }
  }
}
