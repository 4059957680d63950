package io.github.asdf4j.convert;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.convert.internal.npy.NpyWriter;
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
    NpyWriter.write(array, target, options.length > 0, share -> {});
  }
}
