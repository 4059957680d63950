package io.github.asdf4j.internal.write;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.layout.BlockCodecs;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.tree.DistinctNodes;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.internal.tree.WcsParts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which codec and storage the options give each array. */
final class Choices {
  private static final List<String> DIALECTS = List.of("abacus", "asdf-compression", "asdf-cxx");

  private final List<Rule<BlockEncoder>> codecs = new ArrayList<>();
  private final List<Rule<ArrayStorage>> storages = new ArrayList<>();
  private final IdentityHashMap<BlockEncoder, CodecChoice> choiceOf = new IdentityHashMap<>();
  private final @Nullable BlockEncoder forAll;
  private final long[] tile;

  /** The parameters of world coordinates, where a small error moves every pixel. */
  private final Set<TreeNode> exact;

  /** A choice, the node that its pointer names, and the arrays at or below that. */
  private record Rule<T>(T choice, TreeNode named, Set<TreeNode> arrays) {
    boolean covers(TreeNode array, TreeNode root) {
      return named == root || arrays.contains(array);
    }
  }

  private final TreeNode root;

  Choices(TreeNode root, WriteSettings settings) {
    this.root = root;
    this.tile = settings.tile;
    if (settings.dialect != null && !DIALECTS.contains(settings.dialect)) {
      throw new IllegalArgumentException(
          "there is no dialect '"
              + settings.dialect
              + "'; there are "
              + String.join(", ", DIALECTS));
    }
    Map<String, String> wanted = new LinkedHashMap<>(settings.codecs);
    if (wanted.isEmpty() && (settings.tile.length > 0 || settings.dialect != null)) {
      wanted.put("", "blosc");
    }
    BlockEncoder general = null;
    for (String pointer : deepestFirst(wanted.keySet())) {
      CodecChoice choice =
          new CodecChoice(Objects.requireNonNull(wanted.get(pointer)), settings.dialect, tile);
      BlockEncoder encoder = encoder(choice);
      choiceOf.put(encoder, choice);
      codecs.add(rule(pointer, encoder));
      general = pointer.isEmpty() ? encoder : general;
    }
    forAll = general;
    exact =
        codecs.stream().anyMatch(rule -> rule.choice.isLossy())
            ? WcsParts.arraysIn(root)
            : Set.of();
    for (String pointer : deepestFirst(settings.storages.keySet())) {
      storages.add(rule(pointer, Objects.requireNonNull(settings.storages.get(pointer))));
    }
  }

  private static BlockEncoder encoder(CodecChoice choice) {
    if (choice.name().equals("none") && choice.tile().length == 0) {
      choice.allowOnly();
      return PlainEncoder.INSTANCE;
    }
    return BlockCodecs.encoder(choice);
  }

  private static List<String> deepestFirst(Set<String> pointers) {
    return pointers.stream()
        .sorted(Comparator.comparingInt(pointer -> -Pointers.split(pointer).size()))
        .toList();
  }

  private <T> Rule<T> rule(String pointer, T choice) {
    TreeNode named = TreeNode.of(root.at(pointer));
    Set<TreeNode> arrays = Collections.newSetFromMap(new IdentityHashMap<>());
    if (named != root) {
      DistinctNodes.visit(
          named,
          (node, place) -> {
            if (node.isArray()) {
              arrays.add(node);
            }
            return node;
          });
      if (arrays.isEmpty()) {
        throw new MismatchException("there is no array at or below " + pointer);
      }
    }
    return new Rule<>(choice, named, arrays);
  }

  boolean areNone() {
    return codecs.isEmpty() && storages.isEmpty();
  }

  /** The encoder for an array, or null to keep its block as it is. */
  @Nullable BlockEncoder codec(TreeNode node, NdArray array) {
    for (Rule<BlockEncoder> rule : codecs) {
      if (rule.covers(node, root)
          && !(rule.choice.isLossy() && exact.contains(node))
          && (rule.named == node || rule.choice.suits(array.datatype(), array.shape()))) {
        return rule.choice;
      }
    }
    return null;
  }

  /** The choice behind {@link #codec}. */
  @Nullable CodecChoice choice(TreeNode node, NdArray array) {
    return choiceOf.get(codec(node, array));
  }

  CodecChoice none() {
    return new CodecChoice("none", null, tile);
  }

  /** The encoder for a block that no array uses, or null to keep it as it is. */
  @Nullable BlockEncoder codecForUnused() {
    return forAll == null || forAll.isLossy() || forAll.needsShape() ? null : forAll;
  }

  @Nullable ArrayStorage storage(TreeNode node) {
    for (Rule<ArrayStorage> rule : storages) {
      if (rule.covers(node, root)) {
        return rule.choice;
      }
    }
    return null;
  }
}
