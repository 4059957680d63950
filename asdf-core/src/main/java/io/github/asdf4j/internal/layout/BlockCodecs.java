package io.github.asdf4j.internal.layout;

import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.spi.BlockCodec;
import java.util.List;
import java.util.ServiceLoader;
import java.util.Set;

/** Finds the codec for a label. */
final class BlockCodecs {
  private static final Set<String> IN_COMPRESSION_MODULE =
      Set.of("bzp2", "lz4", "lz4f", "zstd", "xz", "blsc");

  private BlockCodecs() {}

  /** Loaded when the first label other than zlib is met. */
  private static final class Installed {
    static final List<BlockCodec> ALL =
        ServiceLoader.load(BlockCodec.class, BlockCodec.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
  }

  static BlockCodec find(String label) {
    if (label.equals(ZlibCodec.LABEL)) {
      return new ZlibCodec();
    }
    for (BlockCodec codec : Installed.ALL) {
      if (codec.label().equals(label)) {
        return codec;
      }
    }
    StringBuilder shown = new StringBuilder();
    label
        .chars()
        .forEach(
            c ->
                shown.append(
                    c >= ' ' && c <= '~' ? Character.toString(c) : String.format("\\x%02x", c)));
    throw new UnsupportedFeatureException(
        IN_COMPRESSION_MODULE.contains(label)
            ? "compression '" + label + "' needs the module io.github.asdf4j:asdf-compression"
            : "unknown compression '" + shown + "'");
  }
}
