package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.convert.internal.npy.NpyReader;
import io.github.asdf4j.convert.internal.npy.NpyWriter;
import io.github.asdf4j.spi.ByteSource;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One array as a NumPy file. */
final class NpyFormat implements InputFormat, OutputFormat {
  @Override
  public List<String> extensions() {
    return List.of(".npy");
  }

  @Override
  public Input open(Path path, ReadOptions options) {
    ByteSource source = ByteSource.of(path);
    try {
      return Input.of(path, NpyReader.view(source, options), source::close);
    } catch (RuntimeException e) {
      source.close();
      throw e;
    }
  }

  @Override
  public Set<String> options() {
    return Set.of();
  }

  @Override
  public Optional<String> write(Conversion conversion) {
    NdArray array = conversion.view().withoutMask(conversion.oneArray());
    NpyWriter.write(array, conversion.target(), conversion.replace(), conversion.progress());
    return Optional.empty();
  }
}
