package io.github.asdf4j.convert.internal.asdf;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.convert.internal.edit.TreeEditor;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Names the labels of a file's blocks, and the Python packages that decode them. */
final class OtherReaders {
  private static final int BLOSC_HEADER_BYTES = 16;
  private static final int LZ4_FRAME_MAGIC = 0x184d2204;
  private static final String ABACUS = "abacusutils";
  private static final String COMPRESSION = "asdf-compression";
  private static final String NCDX = "asdf-ncdx (in asdf4j's python/ folder)";
  private static final String UNKNOWN = "?";

  private final Set<String> labels = new TreeSet<>();
  private final Set<String> packages = new TreeSet<>();

  private OtherReaders() {}

  /** One line about a file. */
  static String of(Path path, ReadOptions options) {
    OtherReaders readers = new OtherReaders();
    try (AsdfFile file = Asdf.open(path, options.withVerify(false))) {
      file.blocks().forEach(readers::add);
      for (Located at : new Located(path.toString(), "", file.tree()).arraysAndMasks()) {
        if (TreeEditor.isChunked(at.node())) {
          readers.packages.add("asdf-zarr");
        }
        if (at.node().find("/.zarray/compressor/id").orElse(null) instanceof ScalarNode id
            && id.text().equals("blosc2")) {
          readers.packages.add(NCDX);
        }
        if (at.node().find("/source").orElse(null) instanceof ScalarNode source
            && source.value() instanceof String uri) {
          ((OpenFile) file).pathOf(uri).ifPresent(part -> readers.addPart(part, options));
        }
      }
      return "wrote "
          + path
          + "; "
          + readers.sentence()
          + "; docs/compression.md lists other readers";
    } catch (LimitExceededException e) {
      return "wrote " + path + ", but reading it needs a higher limit: " + e.getMessage();
    }
  }

  /** Opens one part at a time, since there may be more than a process can hold open. */
  private void addPart(Path path, ReadOptions options) {
    try (AsdfFile part = Asdf.open(path, options.withVerify(false))) {
      part.blocks().stream().limit(1).forEach(this::add);
    }
  }

  private void add(Block block) {
    if (block.decodedSize() > 0 && !block.label().isEmpty()) {
      labels.add(block.label());
      packages.addAll(packagesFor(block));
    }
  }

  /** One label may have several dialects, which the first bytes tell apart. */
  private static List<String> packagesFor(Block block) {
    ByteSource payload = ((FileBlock) block).payload();
    ByteBuffer start = ByteBuffer.allocate(BLOSC_HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    start.put(payload.read(0, (int) Math.min(BLOSC_HEADER_BYTES, payload.size())));
    boolean oneChunk = start.getInt(4) == block.decodedSize() && start.getInt(12) == payload.size();
    return switch (block.label()) {
      case "zlib", "bzp2" -> List.of();
      case "lz4" -> start.getInt(0) == LZ4_FRAME_MAGIC ? List.of(UNKNOWN) : List.of();
      case "lz4f", "zstd" -> List.of(COMPRESSION);
      case "blsc" -> List.of(!oneChunk ? ABACUS : start.get(0) == 2 ? COMPRESSION : UNKNOWN);
      case "bls2" -> List.of(oneChunk ? COMPRESSION : UNKNOWN);
      case "ncdx" -> List.of(NCDX);
      default -> List.of(UNKNOWN);
    };
  }

  private String sentence() {
    String blocks =
        labels.isEmpty() ? "its blocks" : "its " + String.join(" and ", labels) + " blocks";
    // Both plug-ins claim the label blsc, and Python gives all such blocks to one of them.
    if (packages.contains(UNKNOWN) || packages.containsAll(List.of(ABACUS, COMPRESSION))) {
      return "Python asdf cannot read all " + blocks;
    }
    return blocks
        + " can be read by Python asdf"
        + (packages.isEmpty() ? "" : " with " + String.join(" and ", packages));
  }
}
