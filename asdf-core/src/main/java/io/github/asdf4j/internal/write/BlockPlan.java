package io.github.asdf4j.internal.write;

import static io.github.asdf4j.internal.write.BlockJob.Vacant.VACANT;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides the blocks of a file, and the number of each. The blocks of a rewritten file keep their
 * numbers, because tags that we do not know may refer to them.
 */
final class BlockPlan {
  private final List<FileBlock> oldBlocks;
  private final Choices choices;
  private final Map<Object, Slot> slots = new LinkedHashMap<>();
  private final IdentityHashMap<ArrayUse, Slot> slotOf = new IdentityHashMap<>();
  private final List<BlockJob> blocks = new ArrayList<>();
  private final List<BlockJob> parts = new ArrayList<>();
  private final BitSet taken = new BitSet();
  private @Nullable BlockJob streamed;

  /** A block to be, and the arrays that share it. */
  private static final class Slot {
    ArrayUse largest;
    final boolean keptBytes;
    boolean streamed;
    int number = -1;

    Slot(ArrayUse first, boolean keptBytes) {
      this.largest = first;
      this.keptBytes = keptBytes;
    }

    boolean isExternal() {
      return largest.storage == ArrayStorage.EXTERNAL;
    }
  }

  /** Arrays share a block if they view the same bytes and want the same done to them. */
  private record Sharing(
      Storage storage, @Nullable BlockEncoder encoder, boolean external, String layout) {
    // Written out, because linking a record's own methods slows the start of a process.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Sharing that
          && storage.equals(that.storage)
          && Objects.equals(encoder, that.encoder)
          && external == that.external
          && layout.equals(that.layout);
    }

    @Override
    public int hashCode() {
      return storage.hashCode();
    }
  }

  BlockPlan(
      List<ArrayUse> uses,
      List<FileBlock> oldBlocks,
      Map<Integer, List<TreeNode>> oldUsers,
      BitSet pinned,
      Choices choices) {
    this.oldBlocks = oldBlocks;
    this.choices = choices;
    Set<Sharing> written = writtenWhole(uses, oldUsers);
    for (ArrayUse use : uses) {
      boolean keep =
          use.canKeepBytes()
              && written.contains(sharing(use))
              && (!use.isNew() || use.hasValidStrides());
      Slot slot = slots.computeIfAbsent(keep ? sharing(use) : use, key -> new Slot(use, keep));
      slot.largest = rank(use) > rank(slot.largest) ? use : slot.largest;
      slotOf.put(use, slot);
    }
    number(oldUsers.keySet(), pinned);
  }

  /**
   * The storages whose bytes are written as they lie. Any other view gets a block of its own
   * values, so that what was removed or left out does not come along. A slice made in Java is no
   * reason to keep the bytes around it.
   */
  private Set<Sharing> writtenWhole(List<ArrayUse> uses, Map<Integer, List<TreeNode>> oldUsers) {
    Map<Sharing, List<ArrayUse>> groups = new HashMap<>();
    for (ArrayUse use : uses) {
      if (use.canKeepBytes()
          && (use.values.isWhole() || (!use.isNew() && use.values.block().isPresent()))) {
        groups.computeIfAbsent(sharing(use), key -> new ArrayList<>()).add(use);
      }
    }
    groups.values().removeIf(group -> !canTakeAll(group, oldUsers.get(oldNumber(group.get(0)))));
    return groups.keySet();
  }

  private static boolean canTakeAll(List<ArrayUse> group, @Nullable List<TreeNode> oldUsers) {
    List<StridedArray> views = group.stream().map(use -> use.values).toList();
    return views.get(0).isWhole()
        || ShownBytes.coverAll(views)
        || (oldUsers != null && ShownBytes.includeAll(views, oldUsers));
  }

  private static Sharing sharing(ArrayUse use) {
    return new Sharing(
        use.source(),
        use.encoder,
        use.storage == ArrayStorage.EXTERNAL,
        use.needsShape() ? use.values.toString() : "");
  }

  private static long rank(ArrayUse use) {
    return use.values.isWhole() ? Long.MAX_VALUE : use.values.size() * use.values.datatype().size();
  }

  private void number(Set<Integer> onceUsed, BitSet pinned) {
    for (FileBlock block : oldBlocks) {
      boolean unused = !onceUsed.contains(block.index());
      if (pinned.get(block.index())) {
        blocks.add(
            block.isStreamed() ? new BlockJob.Bytes(block::payload) : new BlockJob.Copy(block));
      } else if (!block.isStreamed()) {
        blocks.add(unused ? unused(block) : VACANT);
      } else if (unused) {
        streamed = new BlockJob.Copy(block);
      }
    }
    List<Slot> homeless = new ArrayList<>();
    for (Slot slot : slots.values()) {
      BlockJob job = job(slot);
      int old = oldNumber(slot.largest);
      if (slot.isExternal()) {
        slot.number = parts.size();
        parts.add(job);
      } else if (job.isStreamed()) {
        if (streamed != null) {
          throw new MismatchException(
              slot.largest.pointer + ": a file can have only one streamed array");
        }
        slot.streamed = true;
        streamed = job;
      } else if (old >= 0 && old < blocks.size() && blocks.get(old) == VACANT) {
        slot.number = old;
        blocks.set(old, job);
      } else {
        homeless.add(slot);
      }
    }
    while (!blocks.isEmpty() && blocks.get(blocks.size() - 1) == VACANT) {
      blocks.remove(blocks.size() - 1);
    }
    for (int i = 0; i < blocks.size(); i++) {
      taken.set(i, blocks.get(i) != VACANT);
    }
    for (Slot slot : homeless) {
      slot.number = (int) place(job(slot), 1);
    }
  }

  /** Gives a job the first run of free numbers that is long enough, and returns its start. */
  long place(BlockJob job, int count) {
    int first = taken.nextClearBit(0);
    for (int end = taken.nextSetBit(first);
        end >= 0 && end - first < count;
        end = taken.nextSetBit(first)) {
      first = taken.nextClearBit(end);
    }
    taken.set(first, first + count);
    while (blocks.size() < first + count) {
      blocks.add(VACANT);
    }
    Collections.fill(blocks.subList(first, first + count), BlockJob.Covered.COVERED);
    blocks.set(first, job);
    return first;
  }

  /** Ends the placing: a streamed block must be the last. */
  void finish() {
    if (streamed != null) {
      blocks.add(streamed);
    }
  }

  private int oldNumber(ArrayUse use) {
    return use.source() instanceof FileBlock block
            && block.index() < oldBlocks.size()
            && oldBlocks.get(block.index()) == block
        ? block.index()
        : -1;
  }

  private BlockJob unused(FileBlock block) {
    BlockEncoder encoder = choices.codecForUnused();
    return encoder == null
        ? new BlockJob.Copy(block)
        : new BlockJob.Encode(Content.valuesOf(block.asArray()), encoder, false, "");
  }

  private BlockJob job(Slot slot) {
    ArrayUse use = slot.largest;
    if (use.storage == ArrayStorage.STREAMED) {
      return new BlockJob.Encode(
          Content.valuesOf(use.values), PlainEncoder.INSTANCE, true, use.pointer);
    } else if (slot.keptBytes
        && use.encoder == null
        && use.source() instanceof FileBlock block
        && (!block.isStreamed() || (use.storage == null && !use.isNew() && oldNumber(use) >= 0))) {
      return new BlockJob.Copy(block);
    }
    Content content =
        slot.keptBytes ? Content.bytesUnder(use.values) : Content.valuesOf(use.values);
    return new BlockJob.Encode(
        content,
        Objects.requireNonNullElse(use.encoder, PlainEncoder.INSTANCE),
        false,
        use.pointer,
        /* aligned= */ use.encoder != null && use.encoder.label().isEmpty());
  }

  List<BlockJob> blocks() {
    return blocks;
  }

  /** The one block of each external file. */
  List<BlockJob> parts() {
    return parts;
  }

  /** The node that describes an array in its new place. */
  TreeNode nodeOf(ArrayUse use, IntFunction<String> partUri) {
    Slot slot = Objects.requireNonNull(slotOf.get(use));
    if (slot.isExternal()) {
      return use.inBlock(partUri.apply(slot.number), slot.keptBytes, false);
    }
    long number = slot.streamed ? blocks.size() - 1 : slot.number;
    long fromEnd = number - blocks.size();
    Object spelled = use.node.child("source") instanceof Scalar scalar ? scalar.value() : null;
    boolean backwards =
        Objects.equals(spelled, fromEnd) || (slot.streamed && !Objects.equals(spelled, number));
    return use.inBlock(backwards ? fromEnd : number, slot.keptBytes, slot.streamed);
  }
}
