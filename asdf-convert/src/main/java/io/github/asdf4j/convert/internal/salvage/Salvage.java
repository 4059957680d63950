package io.github.asdf4j.convert.internal.salvage;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.convert.internal.edit.TreeEditor;
import io.github.asdf4j.convert.internal.tree.InputFiles;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.file.Embedded;
import io.github.asdf4j.internal.file.NdarrayNode;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.layout.Preamble;
import io.github.asdf4j.internal.plugin.Container;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.DistinctNodes;
import io.github.asdf4j.internal.tree.Edits;
import io.github.asdf4j.internal.tree.NodeBuilder;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.Substitution;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import io.github.asdf4j.spi.Pieces;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes what can be trusted of a damaged file to a new one. A limit, a failure of the storage or
 * an interrupt shows no damage, so it ends the run.
 */
public final class Salvage {
  /** Python makes these of an array's values alone, and so would drop a mask. */
  private static final Pattern MASKLESS =
      Pattern.compile(
          "tag:[^:]*:(asdf|astropy)/(units?/quantity|time/|transform/|coordinates/|core/integer).*");

  private final List<Finding> findings = new ArrayList<>();
  private final IdentityHashMap<TreeNode, TreeNode> replacements = new IdentityHashMap<>();
  private final IdentityHashMap<TreeNode, List<TreeNode>> holders = new IdentityHashMap<>();
  private final IdentityHashMap<TreeNode, String> pointers = new IdentityHashMap<>();
  private final Set<TreeNode> spoilt = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<TreeNode> untagged = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Location input;
  private int intact;
  private boolean rewritesUnproven;

  /** {@code intact} counts the arrays that are whole, unverified ones included. */
  public record Report(int arrays, int intact, List<Finding> findings) {}

  private Salvage(Location input) {
    this.input = input;
  }

  public static Report run(Location input, Path output, ReadOptions given, boolean replace) {
    ReadOptions options = given.withVerify(false);

    Map<Long, Long> needed = survey(input, output, options);
    try (ByteSource whole = input.open()) {
      ByteSource file = Embedded.within(whole, options);
      long treeEnd = Preamble.read(file, options).end();
      BlockMap map = new BlockMap(file, treeEnd, needed);
      try (BlockExaminer examiner = new BlockExaminer(file, map, options)) {
        List<BlockState> blocks =
            IntStream.range(0, map.count())
                .mapToObj(i -> examiner.examine(i, needed.getOrDefault((long) i, -1L)))
                .toList();
        try (OpenFile mended =
            OpenFile.open(
                Embedded.replacing(file, new MendedSource(file, treeEnd, blocks)),
                input,
                options)) {
          Salvage salvage = new Salvage(input);
          ArrayRescue rescue = new ArrayRescue(map, blocks, needed.keySet());
          List<TreeNode> arrays = salvage.findArrays(mended.root());
          arrays.forEach(array -> salvage.rescue(array, rescue));
          salvage.noteBlocks(map, blocks, rescue);
          mended.container().ifPresent(container -> salvage.checkTree(container, blocks));
          // A new checksum would vouch for values that nothing has proven.
          Asdf.write(
              salvage.tree(mended.root()),
              output,
              WriteOptions.defaults()
                  .withReplace(replace)
                  .withThreads(options.threads())
                  .withChecksums(!salvage.rewritesUnproven));
          return new Report(arrays.size(), salvage.intact, List.copyOf(salvage.findings));
        }
      }
    }
  }

  /** The bytes that the arrays need of each block. Also keeps the output off the input. */
  private static Map<Long, Long> survey(Location input, Path output, ReadOptions options) {
    Map<Long, Long> needed = new HashMap<>();
    try (OpenFile file = OpenFile.open(input, options)) {
      InputFiles.protect(input, file.tree(), output);
      DistinctNodes.visit(
          file.root(),
          (node, pointer) -> {
            if (node.isArray()
                && node.child("source") instanceof Scalar source
                && source.value() instanceof Long number
                && number >= 0) {
              needed.merge(number, bytesNeeded(node), Math::max);
            }
            return node;
          });
    }
    return needed;
  }

  private static long bytesNeeded(TreeNode array) {
    try {
      Pieces endless = Pieces.sequential("", 1L << 60, InputStream::nullInputStream);
      StridedArray layout = NdarrayNode.over(array, () -> endless);
      return layout.size() == 0 ? 0 : layout.view().endByte();
    } catch (AsdfException e) {
      return 0;
    }
  }

  private List<TreeNode> findArrays(TreeNode root) {
    List<TreeNode> arrays = new ArrayList<>();
    Set<TreeNode> masks = Collections.newSetFromMap(new IdentityHashMap<>());
    DistinctNodes.visit(
        root,
        (node, pointer) -> {
          if (node.isArray() || node.tag().isPresent()) {
            pointers.put(node, pointer.get());
          }
          if (node.isArray()) {
            arrays.add(node);
          } else if (node.reference() != null) {
            keepIfUnreadable(node, pointer.get());
          }
          for (Map.Entry<String, Node> entry : Located.children(node.node())) {
            TreeNode child = TreeNode.of(entry.getValue());
            if (node.isArray() && entry.getKey().equals("mask")) {
              masks.add(child);
            } else if (!(child instanceof Scalar)) {
              holders.computeIfAbsent(child, key -> new ArrayList<>()).add(node);
            }
          }
          return node;
        });
    arrays.removeIf(array -> masks.contains(array) && !holders.containsKey(array));
    return arrays;
  }

  /** The writer takes in what other files hold, and would stop at one that it cannot read. */
  private void keepIfUnreadable(TreeNode reference, String pointer) {
    String uri = Objects.requireNonNull(reference.reference());
    if (uri.isEmpty() || uri.startsWith("#")) {
      return;
    }
    try {
      reference.target();
    } catch (DamagedFileException | UnsupportedFeatureException e) {
      replacements.put(reference, NodeBuilder.of(Map.of("$ref", uri)));
      note(pointer, Finding.State.UNVERIFIED, "the reference to " + uri + " cannot be followed");
    }
  }

  private void rescue(TreeNode node, ArrayRescue rescue) {
    String pointer = pointers.getOrDefault(node, "");
    try {
      Rescued array = rescue.withMask(node);
      if (array.damage().isEmpty()) {
        intact++;
        if (!array.proven()) {
          note(pointer, Finding.State.UNVERIFIED, "no checksum vouches for it");
        }
        return;
      }
      replacements.put(node, rewritten(node, array));
      rewritesUnproven |= !array.proven();
      if (array.losses() == null && array.proven()) {
        intact++;
        note(
            pointer,
            Finding.State.REPAIRED,
            "each chunk passes its own check (" + array.damage() + ")");
        return;
      }
      note(
          pointer,
          Finding.State.PARTIAL,
          array.lostCount()
              + " of "
              + array.values().size()
              + " values are masked, the rest "
              + (array.proven() ? "verified" : "unverified")
              + " ("
              + array.damage()
              + ")");
      for (TreeNode holder : holders.getOrDefault(node, List.of())) {
        if (MASKLESS.matcher(holder.tag().orElse("")).matches()) {
          spoil(holder);
        }
      }
    } catch (DamagedFileException | UnsupportedFeatureException | MismatchException e) {
      replacements.put(node, NodeBuilder.of(null));
      note(pointer, Finding.State.LOST, node.named(e).reason());
      spoil(node);
    }
  }

  private static TreeNode rewritten(TreeNode node, Rescued array) {
    Map<String, Node> ownKeys = new LinkedHashMap<>();
    if (!TreeEditor.isChunked(node.node()) && node instanceof MappingNode) {
      Located.children(node.node()).forEach(entry -> ownKeys.put(entry.getKey(), entry.getValue()));
      ownKeys.keySet().removeIf(key -> key.equals("mask") || TreeEditor.LAYOUT_KEYS.contains(key));
    }
    StridedArray values = array.values();
    NdArray copy = NdArray.produced(values.datatype(), values.shape(), values::read);
    return Edits.withLeading(
        NodeBuilder.of(array.losses() == null ? copy : copy.withMask(array.losses())),
        ownKeys,
        Set.of());
  }

  /** Takes the tags off all that holds a node, since their schemas may no longer be met. */
  private void spoil(TreeNode start) {
    Deque<TreeNode> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      TreeNode node = waiting.pop();
      if (!node.isRoot() && spoilt.add(node)) {
        waiting.addAll(holders.getOrDefault(node, List.of()));
        String tag = node.tag().orElse(Tags.YAML);
        if (!node.isArray() && !tag.startsWith(Tags.YAML)) {
          untagged.add(node);
          note(pointers.getOrDefault(node, ""), Finding.State.UNTAGGED, "it was " + tag);
        }
      }
    }
  }

  private void noteBlocks(BlockMap map, List<BlockState> blocks, ArrayRescue rescue) {
    for (int i = 0; i < blocks.size(); i++) {
      BlockState state = blocks.get(i);
      if (state instanceof BlockState.Intact block) {
        if (block.repaired()) {
          note("block " + i, Finding.State.REPAIRED, "its header was damaged");
        }
      } else if (!rescue.isUsed(i)) {
        note(
            "block " + i,
            Finding.State.LOST,
            state instanceof BlockState.Lost lost
                ? lost.cause()
                : ((BlockState.Partial) state).cause());
      }
    }
    if (map.unnumbered() >= 0) {
      note(
          "blocks from byte " + map.unnumbered(),
          Finding.State.LOST,
          "nothing shows which arrays they belong to");
    }
  }

  /** A container's checksum covers the tree and the blocks together. */
  private void checkTree(Container.Contents container, List<BlockState> blocks) {
    try {
      container.verifyAsdf();
    } catch (DamagedFileException e) {
      if (blocks.stream()
          .allMatch(state -> state instanceof BlockState.Intact block && !block.repaired())) {
        throw Faults.at(e, input + ": the tree cannot be trusted");
      }
      note("the tree", Finding.State.UNVERIFIED, "it shares its checksum with a damaged block");
    }
  }

  private void note(String place, Finding.State state, String detail) {
    findings.add(new Finding(place, state, detail));
  }

  private Node tree(TreeNode root) {
    if (replacements.isEmpty()) {
      return root.node();
    }
    Node tree = Substitution.apply(root, replacements, untagged).node();
    String losses = findings.stream().map(Finding::toString).collect(Collectors.joining("; "));
    try {
      return tree.withHistory(
          "Salvaged from " + input.fileName() + ". " + losses,
          Instant.now().truncatedTo(ChronoUnit.SECONDS));
    } catch (MismatchException historyHasAnotherForm) {
      return tree;
    }
  }
}
