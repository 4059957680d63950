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
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;

/** Tells which other libraries can decode a file's blocks, by their labels and dialects. */
final class OtherReaders {
  private static final int BLOSC_HEADER_BYTES = 16;
  private static final int LZ4_FRAME_MAGIC = 0x184d2204;

  /** The payloads that some other library reads. */
  private enum Payload {
    STANDARD,
    LZ4_PIECES,
    LZ4_FRAME,
    ZSTD,
    BLOSC_PREFIXED,
    BLOSC_BARE,
    BLOSC2_CHUNK,
    BLOSC2_FRAME,
    NCDX,
    OTHER
  }

  private final Set<Payload> found = EnumSet.noneOf(Payload.class);

  private boolean hasZarr;
  private boolean hasZarrBlosc2;

  private OtherReaders() {}

  /** One line about a file. */
  static String of(Path path, ReadOptions options) {
    OtherReaders readers = new OtherReaders();
    try (AsdfFile file = Asdf.open(path, options.withVerify(false))) {
      file.blocks().forEach(readers::add);
      for (Located at : new Located(path.toString(), "", file.tree()).arraysAndMasks()) {
        readers.hasZarr |= TreeEditor.isChunked(at.node());
        readers.hasZarrBlosc2 |=
            at.node().find("/.zarray/compressor/id").orElse(null) instanceof ScalarNode id
                && id.text().equals("blosc2");
        if (at.node().find("/source").orElse(null) instanceof ScalarNode source
            && source.value() instanceof String uri) {
          ((OpenFile) file).pathOf(uri).ifPresent(part -> readers.addPart(part, options));
        }
      }
      List<String> names = readers.names(file.tree().find("/history/extensions").isPresent());
      return names.isEmpty()
          ? "wrote " + path + "; no other library can read all its blocks"
          : "wrote " + path + "; its blocks can also be read by " + String.join(", ", names);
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
    if (block.decodedSize() > 0) {
      found.add(payload(block));
    }
  }

  private static Payload payload(Block block) {
    ByteSource payload = ((FileBlock) block).payload();
    ByteBuffer start = ByteBuffer.allocate(BLOSC_HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    start.put(payload.read(0, (int) Math.min(BLOSC_HEADER_BYTES, payload.size())));
    boolean oneChunk = start.getInt(4) == block.decodedSize() && start.getInt(12) == payload.size();
    return switch (block.label()) {
      case "", "zlib", "bzp2" -> Payload.STANDARD;
      case "lz4" -> start.getInt(0) == LZ4_FRAME_MAGIC ? Payload.OTHER : Payload.LZ4_PIECES;
      case "lz4f" -> Payload.LZ4_FRAME;
      case "zstd" -> Payload.ZSTD;
      case "blsc" ->
          !oneChunk
              ? Payload.BLOSC_PREFIXED
              : start.get(0) == 2 ? Payload.BLOSC_BARE : Payload.OTHER;
      case "bls2" -> oneChunk ? Payload.BLOSC2_CHUNK : Payload.BLOSC2_FRAME;
      case "ncdx" -> Payload.NCDX;
      default -> Payload.OTHER;
    };
  }

  private List<String> names(boolean listsExtensions) {
    List<String> names = new ArrayList<>();
    python().ifPresent(names::add);
    if (hasZarr) {
      return names;
    }
    if (hasOnly(Payload.LZ4_FRAME, Payload.BLOSC_BARE, Payload.BLOSC2_FRAME)) {
      names.add(listsExtensions ? "asdf-cxx (without /history/extensions)" : "asdf-cxx");
    }
    if (hasOnly(Payload.LZ4_PIECES, Payload.LZ4_FRAME, Payload.ZSTD, Payload.BLOSC_BARE)) {
      names.add("asdf-java");
    }
    if (hasOnly(Payload.LZ4_PIECES, Payload.ZSTD, Payload.BLOSC_BARE)) {
      names.add("ASDF.jl");
    }
    if (hasOnly(Payload.LZ4_PIECES)) {
      names.add("libasdf");
    }
    return names;
  }

  private Optional<String> python() {
    boolean abacus = hasAny(Payload.BLOSC_PREFIXED);
    boolean compression =
        hasAny(Payload.LZ4_FRAME, Payload.ZSTD, Payload.BLOSC_BARE, Payload.BLOSC2_CHUNK);
    // Both plug-ins claim the label blsc, and Python gives all such blocks to one of them.
    if ((abacus && compression) || hasAny(Payload.BLOSC2_FRAME, Payload.OTHER)) {
      return Optional.empty();
    }
    StringJoiner plugIns = new StringJoiner(" and ", " with ", "").setEmptyValue("");
    if (abacus || compression) {
      plugIns.add(abacus ? "abacusutils" : "asdf-compression");
    }
    if (hasZarr) {
      plugIns.add("asdf-zarr");
    }
    if (hasAny(Payload.NCDX) || hasZarrBlosc2) {
      plugIns.add("asdf-ncdx (in asdf4j's python/ folder)");
    }
    return Optional.of("Python asdf" + plugIns);
  }

  private boolean hasAny(Payload... payloads) {
    return !Collections.disjoint(found, List.of(payloads));
  }

  private boolean hasOnly(Payload... besidesStandard) {
    return EnumSet.of(Payload.STANDARD, besidesStandard).containsAll(found);
  }
}
