package io.github.asdf4j.internal.write;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.io.FileVersion;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.layout.ForeignBytes;
import io.github.asdf4j.internal.tree.Mapping;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What it takes to lose nothing when a tree is saved over the file that it came from. */
final class Overwrite {
  private static final ByteSource NOTHING = ByteSource.of("", ByteBuffer.allocate(0));
  static final Overwrite NONE = new Overwrite(null, NOTHING, NOTHING);

  /** Foreign bytes between the tree and the blocks, and after the index. */
  final ByteSource afterTree;

  final ByteSource afterIndex;
  private final @Nullable OpenFile base;

  private Overwrite(@Nullable OpenFile base, ByteSource afterTree, ByteSource afterIndex) {
    this.base = base;
    this.afterTree = afterTree;
    this.afterIndex = afterIndex;
  }

  static Overwrite of(TreeNode root, Path target) {
    if (!root.isRoot()
        || !(root.document() instanceof OpenFile file)
        || file.path() == null
        || !Files.exists(file.path())
        || !LocalFiles.real(file.path()).equals(LocalFiles.real(target))) {
      return NONE;
    }
    int blocks = file.allBlocks().size();
    return new Overwrite(
        file, ForeignBytes.in(file.padding(), 0), ForeignBytes.in(file.chain().tail(), blocks));
  }

  /** Refuses to undo a change that was made to the file after it was opened. */
  void requireCurrent(TreeNode root, Path target) {
    OpenFile.Stored stored = base == null ? null : base.stored();
    if (base != null
        && stored != null
        && (stored.version().isOutdatedAt(target) || !keeps(base.root(), stored.tree(), root))) {
      throw new AsdfIoException(
          target.toString(),
          new IOException(
              "the file has changed since it was opened, and saving this tree would undo that;"
                  + " open it again, and repeat the edit"));
    }
  }

  /** Whether a tree has, or changes further, all that an earlier save changed of the opened one. */
  private static boolean keeps(
      @Nullable TreeNode opened, @Nullable TreeNode saved, @Nullable TreeNode next) {
    if (saved == opened || saved == next) {
      return true;
    } else if (next == opened) {
      return false;
    } else if (saved instanceof Mapping && next instanceof Mapping) {
      return Stream.of(saved, opened instanceof Mapping ? opened : saved)
          .flatMap(mapping -> mapping.asMap().keySet().stream())
          .allMatch(
              key ->
                  keeps(
                      opened == null ? null : opened.child(key),
                      saved.child(key),
                      next.child(key)));
    }
    return true;
  }

  void requireRoomAtEnd(List<BlockJob> blocks) {
    if (afterIndex.size() > 0 && !blocks.isEmpty() && blocks.get(blocks.size() - 1).isStreamed()) {
      throw new MismatchException(
          afterIndex.name()
              + ": a streamed array leaves no place for the "
              + afterIndex.size()
              + " bytes that follow the blocks; write to another file");
    }
  }

  /** Lets the same open file be saved again. */
  void saved(TreeNode root, Path target) {
    if (base != null) {
      base.setStored(new OpenFile.Stored(FileVersion.of(target), root));
    }
  }
}
