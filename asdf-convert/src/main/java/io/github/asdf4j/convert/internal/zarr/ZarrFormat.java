package io.github.asdf4j.convert.internal.zarr;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.compression.internal.zarr.DirectoryReader;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A Zarr directory: one array, or a group if several are selected. */
public final class ZarrFormat implements InputFormat, OutputFormat {
  @Override
  public List<String> extensions() {
    return List.of(".zarr");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    Path folder =
        location
            .path()
            .orElseThrow(
                () ->
                    new UnsupportedFeatureException(
                        location + ": a Zarr store can be read only from a local folder"));
    Located root = new Located(location.name(), "", DirectoryReader.read(folder, options));
    return new Input(location, root, null, false, () -> {});
  }

  @Override
  public Set<String> options() {
    return Set.of("--codec", "--tile", "--zarr-format");
  }

  @Override
  public List<String> write(Conversion conversion) {
    Path target = conversion.target();
    ZarrExport export = new ZarrExport(conversion);
    try {
      boolean exists = Files.exists(target, LinkOption.NOFOLLOW_LINKS);
      if (exists && !DirectoryReader.isStore(target)) {
        throw new IOException("it exists and is not a Zarr store, so it is never replaced");
      } else if (exists && !conversion.replace()) {
        throw new FileAlreadyExistsException(target.toString());
      }
      try (AtomicFolder folder = new AtomicFolder(target, exists)) {
        String content = export.writeTo(folder.path());
        folder.commit();
        conversion.losses().remark("wrote " + target + ": " + content);
        return export.written();
      }
    } catch (IOException e) {
      throw new AsdfIoException(target.toString(), e);
    }
  }
}
