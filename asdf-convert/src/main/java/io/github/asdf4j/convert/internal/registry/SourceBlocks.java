package io.github.asdf4j.convert.internal.registry;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.convert.internal.asdf.OtherReaders;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.values.Checksums;
import io.github.asdf4j.internal.layout.BlockCodecs;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.plugin.CodecChoice;
import java.util.Collection;
import java.util.List;

/** What a conversion needs to know of its input's blocks. */
public final class SourceBlocks {
  public static final String ABACUS = "abacus";

  private SourceBlocks() {}

  /** Compares every MD5, also of blocks that were copied or passed over. */
  public static void verify(Input input) {
    blocks(input).forEach(block -> Checksums.verify((FileBlock) block, input.root().file()));
  }

  /** Whether an input is meant for Abacus's readers, and some codecs have a dialect for them. */
  public static boolean suitAbacus(Input input, Collection<String> codecs) {
    try {
      codecs.stream()
          .filter(codec -> !codec.strip().equalsIgnoreCase("none"))
          .forEach(codec -> BlockCodecs.encoder(new CodecChoice(codec, ABACUS)));
    } catch (IllegalArgumentException | UnsupportedFeatureException noSuchDialect) {
      return false;
    }
    if (codecs.stream()
        .noneMatch(codec -> new CodecChoice(codec, ABACUS).name().startsWith("blosc"))) {
      return false;
    }
    OtherReaders readers = new OtherReaders();
    blocks(input).forEach(readers::add);
    return readers.needAbacus()
        || (!blocks(input).isEmpty() && input.root().node().find("/header/SimName").isPresent());
  }

  private static List<Block> blocks(Input input) {
    AsdfFile file = input.file();
    return file == null ? List.of() : file.blocks();
  }
}
