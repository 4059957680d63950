package io.github.asdf4j.convert.internal.salvage;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.internal.array.Masks;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.file.NdarrayNode;
import io.github.asdf4j.internal.file.TaggedStorage;
import io.github.asdf4j.internal.pieces.ContainerStorage;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.Pieces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Reads what is left of arrays, whatever their storage. An array that is all lost throws. */
final class ArrayRescue {
  private final BlockMap map;
  private final List<BlockState> blocks;
  private final Set<Long> numbered;
  private final BitSet used = new BitSet();

  private record Bytes(Pieces pieces, long number) implements Storage {
    @Override
    public String toString() {
      return "block " + number;
    }
  }

  /** {@code numbered} holds the blocks that arrays name by counting from the start. */
  ArrayRescue(BlockMap map, List<BlockState> blocks, Set<Long> numbered) {
    this.map = map;
    this.blocks = blocks;
    this.numbered = numbered;
  }

  boolean isUsed(int block) {
    return used.get(block);
  }

  /** The array with its own mask, if it needs rewriting, among the losses. */
  Rescued withMask(TreeNode node) {
    Rescued data = values(node);
    TreeNode mask = Tags.isNdarray(node.tag().orElse(null)) ? node.child("mask") : null;
    if (mask == null || mask.isNull()) {
      return data;
    }
    List<StridedArray> missing = new ArrayList<>();
    if (data.losses() != null) {
      missing.add(data.losses());
    }
    String damage = data.damage();
    boolean proven = data.proven();
    try {
      if (mask.target().isArray()) {
        Rescued flags = values(mask.target());
        missing.add(Masks.broadcast(flags.values(), data.values()));
        if (flags.losses() != null) {
          missing.add(Masks.broadcast(flags.losses(), data.values()));
        }
        proven &= flags.proven();
        damage =
            damage.isEmpty() && !flags.damage().isEmpty() ? "its mask: " + flags.damage() : damage;
      } else {
        missing.add(NdarrayNode.mask(data.values(), mask.target()));
      }
    } catch (DamagedFileException | UnsupportedFeatureException | MismatchException e) {
      missing =
          List.of(
              Masks.broadcast(
                  (StridedArray) NdArray.of(new boolean[] {true}).slice("0"), data.values()));
      damage = "its mask is lost: " + e.getMessage();
    }
    return new Rescued(
        data.values(),
        damage.isEmpty() ? null : Rescued.anyOf(data.values().shape(), missing),
        proven,
        damage);
  }

  private Rescued values(TreeNode node) {
    boolean ndarray = Tags.isNdarray(node.tag().orElse(null));
    if (ndarray
        && node.child("source") instanceof Scalar source
        && source.value() instanceof Long number) {
      return inBlock(node, number);
    }
    StridedArray array = ((StridedArray) node.asArray()).unmasked();
    if (array.origin().storage() instanceof TaggedStorage storage) {
      return inChunks(array, storage);
    }
    array.verify();
    // An external block is copied whole, so all of it must decode.
    ArrayBytes.forEachBatch(
        array.block().isPresent() ? StridedArray.ofBytes(array.origin()) : array, batch -> {});
    boolean proven =
        array.origin().storage() instanceof ContainerStorage storage
            ? storage.hasChecksum()
            : array.block().map(block -> block.checksum().isPresent()).orElse(true);
    return new Rescued(array, null, proven, "");
  }

  private Rescued inChunks(StridedArray array, TaggedStorage storage) {
    Arrays.stream(storage.contents().blocks())
        .filter(number -> number < blocks.size())
        .forEach(number -> used.set((int) number));
    SurvivingBytes surviving =
        new SurvivingBytes(
            array.origin().pieces(), storage.decodedSize(), false, array.origin().options());
    long[] numbers = storage.contents().blocks();
    boolean proven =
        numbers.length > 0
            && Arrays.stream(numbers)
                .noneMatch(
                    number ->
                        number < blocks.size()
                            && blocks.get((int) number) instanceof BlockState.Intact block
                            && block.header().checksum().isEmpty());
    if (surviving.isWhole()) {
      return new Rescued(array, null, proven, "");
    } else if (surviving.goodBytes() == 0) {
      throw new DamagedFileException("none of its chunks is left");
    }
    return Rescued.of(array, surviving, proven, "some of its chunks are lost");
  }

  private Rescued inBlock(TreeNode node, long given) {
    boolean growing =
        node.find("/shape/0")
            .filter(length -> length instanceof Scalar text && text.text().equals("*"))
            .isPresent();
    long number = given < 0 ? given + blocks.size() : given;
    if (given < 0 && !map.isCounted() && (growing || numbered.contains(number) || !endsCleanly())) {
      throw new DamagedFileException("its block is counted from the file's end, which is lost");
    } else if (number < 0 || number >= blocks.size()) {
      throw new DamagedFileException("block " + given + " is not found");
    }
    used.set((int) number);
    BlockState state = blocks.get((int) number);
    if (state instanceof BlockState.Lost lost) {
      throw new DamagedFileException("block " + number + ": " + lost.cause());
    } else if (state instanceof BlockState.Partial partial) {
      Pieces bytes = partial.surviving().values();
      Rescued rescued =
          Rescued.of(
              NdarrayNode.over(node, new Bytes(bytes, number)),
              partial.surviving(),
              partial.proven(),
              "block " + number + ": " + partial.cause());
      if (rescued.values().size() > 0 && rescued.lostCount() == rescued.values().size()) {
        throw new DamagedFileException(rescued.damage());
      }
      return rescued;
    }
    BlockState.Intact block = (BlockState.Intact) state;
    StridedArray array = ((StridedArray) node.asArray()).unmasked();
    boolean ragged =
        growing
            && array.view().offset() + array.size() * array.datatype().size() < block.decoded()
            && array.view().isPacked();
    // A number from the end that no index confirms is not proven, whatever the checksum says.
    boolean proven = !block.header().checksum().isEmpty() && (given >= 0 || map.isCounted());
    return new Rescued(
        array, null, proven, ragged ? "the file ends inside a row, which is dropped" : "");
  }

  private boolean endsCleanly() {
    return map.unnumbered() < 0 && blocks.stream().allMatch(BlockState.Intact.class::isInstance);
  }
}
