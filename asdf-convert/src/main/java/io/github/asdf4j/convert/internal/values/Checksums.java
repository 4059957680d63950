package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.pieces.Check;
import io.github.asdf4j.internal.text.Faults;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks blocks that are only copied, and so would not be checked by reading. */
public final class Checksums {
  private Checksums() {}

  /** Checks the blocks of the arrays at and below a node. */
  public static void verify(Located root) {
    for (Located at : root.arrays()) {
      ((StridedArray) at.node().asArray()).verify();
    }
  }

  /** Compares a block's MD5, even where its codec's own check would do for a read. */
  public static void verify(FileBlock block, String file) {
    try {
      Check md5 = block.md5Check();
      if (md5 == null) {
        block.verify();
      } else {
        md5.finish();
      }
    } catch (AsdfException e) {
      throw Faults.at(Faults.at(e, block.toString()), file, "");
    }
  }

  /** A check for each block that a tree draws on, unless its file was opened without checks. */
  public static Collection<Runnable> ofBlocks(Node tree) {
    Map<FileBlock, Runnable> checks = new LinkedHashMap<>();
    for (Located at : new Located("", "", tree).arrays()) {
      NdArray values = at.node().asArray();
      for (NdArray array : values.hasMask() ? List.of(values, values.mask()) : List.of(values)) {
        Origin origin = ((StridedArray) array).origin();
        if (origin.options().verify() && origin.storage() instanceof FileBlock block) {
          checks.putIfAbsent(block, () -> verify(block, origin.file()));
        }
      }
    }
    return checks.values();
  }
}
