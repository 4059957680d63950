package io.github.asdf4j.internal.write;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.internal.array.Masks;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.file.ArrayTags;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.file.TaggedStorage;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.plugin.ArrayTag;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Edits;
import io.github.asdf4j.internal.tree.Mapping;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides what happens to the arrays that plug-ins read, or are to write. */
final class TaggedPlan {
  private final @Nullable OpenFile base;
  private final Choices choices;
  private final Provenance provenance;
  private final boolean inPlace;
  private final List<Pending> pending = new ArrayList<>();
  private final Set<TreeNode> plainOnly = Collections.newSetFromMap(new IdentityHashMap<>());

  /** The blocks of the rewritten file that stay as they are, since their numbers are in data. */
  final BitSet pinned = new BitSet();

  private record Pending(
      TreeNode node, String pointer, Function<ArrayTag.NewBlocks, Node> writer) {}

  /** With {@code inPlace}, the file replaces the one that it is a rewrite of. */
  TaggedPlan(@Nullable OpenFile base, Choices choices, Provenance provenance, boolean inPlace) {
    this.provenance = provenance;
    this.base = base;
    this.choices = choices;
    this.inPlace = inPlace;
  }

  /** The blocks of an array that a plug-in reads; none if they cannot be found out. */
  static List<FileBlock> blocksOf(TreeNode node) {
    try {
      TaggedStorage storage = TaggedStorage.of(node);
      return storage == null ? List.of() : storage.blocks();
    } catch (AsdfException e) {
      return List.of();
    }
  }

  /** Notes a node that the standard wants as an ndarray, such as a mask. */
  void keepPlain(@Nullable TreeNode node) {
    if (node != null) {
      plainOnly.add(node);
    }
  }

  /** Takes on an array, or returns false if it is to be an ndarray. */
  boolean take(TreeNode node, String pointer) {
    ArrayStorage storage = choices.storage(node);
    boolean tagged = !Tags.isNdarray(node.tag().orElse(null));
    if (storage == null ? !tagged : storage != ArrayStorage.ZARR) {
      return false;
    } else if (tagged
        && node.document() == base
        && choices.areNone()
        && canStay(node)
        && isUnreadable(node)) {
      // Its blocks count as unused, and so are kept under their numbers.
      return true;
    }
    NdArray array = node.asArray();
    CodecChoice codec = choices.choice(node, array);
    TaggedStorage source = TaggedStorage.of(node);
    if (source != null && codec == null) {
      keep(node, pointer, source);
      return true;
    } else if ((array.hasMask() && !Masks.goesByValue((StridedArray) array))
        || plainOnly.contains(node)
        || (!tagged && hasOwnKeys(node))) {
      return false;
    } else if (ArrayTags.all().isEmpty()) {
      throw Faults.at(Tags.zarrIsMissing(), "", pointer);
    }
    for (ArrayTag plugIn : ArrayTags.all()) {
      Optional<Function<ArrayTag.NewBlocks, Node>> writer =
          plugIn.writer(array, codec == null ? choices.none() : codec);
      if (writer.isPresent()) {
        pending.add(new Pending(node, pointer, writer.get()));
        provenance.noteCodec(pointer, choices, node, array);
        return true;
      }
    }
    return false;
  }

  /** Refuses to replace the only copy of an array with an ndarray that says less. */
  void checkFitsNdarray(ArrayUse use) {
    if (inPlace && use.source() instanceof TaggedStorage source && !source.blocks().isEmpty()) {
      Optional<String> lost = source.contents().beyondNdarray();
      if (lost.isPresent()) {
        throw new MismatchException(
            use.pointer
                + ": an ndarray has no place for "
                + lost.get()
                + "; keep the storage zarr, or write to another file");
      }
    }
  }

  /** A store's path may lead nowhere from another file. */
  private boolean canStay(TreeNode node) {
    return inPlace || node.child("store") == null;
  }

  private static boolean isUnreadable(TreeNode node) {
    try {
      Objects.requireNonNull(TaggedStorage.of(node)).blocks();
      return false;
    } catch (AsdfException e) {
      return true;
    }
  }

  /** Only an ndarray node has room for keys that a user added. */
  private static boolean hasOwnKeys(TreeNode node) {
    return node instanceof Mapping
        && !node.asMap().keySet().stream()
            .allMatch(key -> key.equals("mask") || ArrayUse.STORAGE_KEYS.contains(key));
  }

  private void keep(TreeNode node, String pointer, TaggedStorage source) {
    List<FileBlock> blocks = source.blocks();
    if (node.document() == base && (!blocks.isEmpty() || (inPlace && choices.areNone()))) {
      blocks.forEach(block -> pinned.set(block.index()));
    } else {
      pending.add(new Pending(node, pointer, source.contents()::copyTo));
    }
  }

  /** Plans the blocks, and gives each changed node with its replacement. */
  void finish(BlockPlan blocks, BiConsumer<TreeNode, TreeNode> change) {
    for (Pending array : pending) {
      StridedArray values = (StridedArray) array.node.asArray();
      Node written = array.writer.apply(new TaggedUse(values.unmasked(), array.pointer, blocks));
      // A node that is rewritten in its own file keeps any keys that a user added.
      boolean embedded = array.node.document() == base && !blocksOf(array.node).isEmpty();
      change.accept(
          array.node,
          embedded
              ? Edits.withLeading(array.node, written.asMap(), Set.of())
              : TreeNode.of(written));
    }
  }
}
