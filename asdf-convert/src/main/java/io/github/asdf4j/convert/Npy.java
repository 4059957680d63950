package io.github.asdf4j.convert;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.io.AtomicOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.CopyOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes arrays as NumPy {@code .npy} files, in bounded memory. */
public final class Npy {
  private Npy() {}

  /**
   * Writes an array of any datatype, in C order and little-endian. The file appears whole or not at
   * all. The format has no masks, so an array with one must first be {@link NdArray#filled} or
   * {@link NdArray#unmasked}.
   *
   * @param options {@link StandardCopyOption#REPLACE_EXISTING} to replace a file that exists
   * @throws AsdfException if the array cannot be read or the file cannot be written
   */
  public static void write(NdArray array, Path target, CopyOption... options) {
    for (CopyOption option : options) {
      if (!option.equals(StandardCopyOption.REPLACE_EXISTING)) {
        throw new IllegalArgumentException("unsupported option " + option);
      }
    }
    try (AtomicOutput output = AtomicOutput.create(target, options.length > 0);
        ArrayCursor cursor = array.cursor()) {
      writeFully(output.channel(), NpyHeader.of(array.datatype(), array.shape()));
      for (ByteBuffer batch = cursor.readBatch();
          batch.hasRemaining();
          batch = cursor.readBatch()) {
        writeFully(output.channel(), batch);
      }
      output.commit();
    } catch (IOException e) {
      throw new AsdfIoException(target.toString(), e);
    }
  }

  private static void writeFully(WritableByteChannel channel, ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }
}
