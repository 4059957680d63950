package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.convert.Npy;
import java.nio.file.StandardCopyOption;

/** One array as a NumPy file. */
final class NpyFormat implements OutputFormat {
  @Override
  public String extension() {
    return ".npy";
  }

  @Override
  public void write(Conversion conversion) {
    NdArray array = conversion.view().withoutMask(conversion.oneArray());
    if (conversion.replace()) {
      Npy.write(array, conversion.target(), StandardCopyOption.REPLACE_EXISTING);
    } else {
      Npy.write(array, conversion.target());
    }
  }
}
