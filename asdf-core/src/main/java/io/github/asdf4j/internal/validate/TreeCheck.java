package io.github.asdf4j.internal.validate;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.tree.Mapping;
import io.github.asdf4j.internal.tree.Scalar;
import io.github.asdf4j.internal.tree.Sequence;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks each node once: its tag, its reference, and the description of its array. */
final class TreeCheck {
  private static final Pattern KNOWN_TAG =
      Pattern.compile(
          Pattern.quote(Tags.YAML)
              + "(str|int|float|bool|null|timestamp|binary|map|seq|set|omap|pairs|merge|value)|"
              + Pattern.quote(Tags.ASDF)
              + "core/(asdf-1\\.[01]\\.0|(software|history_entry|extension_metadata|complex"
              + "|constant|externalarray|subclass_metadata|table|column)-1\\.0\\.0)");

  // Only a text this long can pass a limit, by its own length or by its aliases.
  private static final int LONG_TEXT = 64;

  private final OpenFile file;
  private final TreeRules rules;
  private final DataCheck data;
  private final Findings findings;
  private final Set<TreeNode> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> tags = new HashSet<>();
  private final Deque<Level> path = new ArrayDeque<>();
  private boolean shared;

  /**
   * The nodes left at one level, and the reference that led to them if they are in another file.
   */
  private record Level(Iterator<Node> nodes, @Nullable TreeNode reference) {}

  TreeCheck(OpenFile file, TreeRules rules, DataCheck data, Findings findings) {
    this.file = file;
    this.rules = rules;
    this.data = data;
    this.findings = findings;
  }

  void run() {
    visit(file.root(), null);
    while (!path.isEmpty()) {
      Level level = path.getLast();
      if (level.nodes.hasNext()) {
        visit(TreeNode.of(level.nodes.next()), level.reference);
      } else {
        path.removeLast();
      }
    }
    if (shared) {
      // Readers walk under every path, and would refuse aliases that pass a limit.
      findings.attempt("", () -> file.tree().walk((pointer, node) -> !node.isArray()));
    }
  }

  private void visit(TreeNode node, @Nullable TreeNode reference) {
    TreeNode named = reference == null ? node : reference;
    String tag = node.tag().orElse(null);
    if (tag != null && tags.add(tag) && !isKnown(tag)) {
      findings.unchecked(pointer(named), "unknown tag " + tag);
    }
    if (node instanceof Scalar scalar) {
      if (scalar.text().length() > LONG_TEXT) {
        shared |= !seen.add(node);
        findings.attempt(pointer(named), scalar::value);
      }
      return;
    } else if (!seen.add(node)) {
      shared = true;
      return;
    }
    try {
      check(node, named);
    } catch (AsdfException e) {
      findings.problem(pointer(named), e);
    }
    if (node instanceof Mapping mapping) {
      List<Map.Entry<ScalarNode, Node>> entries = mapping.entries();
      checkKeys(mapping, named);
      path.addLast(new Level(entries.stream().map(Map.Entry::getValue).iterator(), reference));
    } else if (node instanceof Sequence sequence) {
      path.addLast(new Level(sequence.asList().iterator(), reference));
    }
  }

  private void check(TreeNode node, TreeNode named) {
    String tag = node.tag().orElse(null);
    if (node.reference() != null) {
      TreeNode target = node.target();
      if (target.document() != file) {
        path.addLast(new Level(List.of(target.node()).iterator(), named));
      }
    } else if (node.isArray() || Tags.isZarr(tag)) {
      StridedArray array = (StridedArray) node.asArray();
      data.addArray(pointer(named), array);
      checkLastRow(node, array, named);
      if (array.hasMask()) {
        array.mask();
      }
    } else if (Tags.isInteger(tag)) {
      node.asBigInteger();
    }
  }

  private void checkKeys(Mapping mapping, TreeNode named) {
    for (Scalar key : mapping.repeatedKeys()) {
      findings.problem(
          pointer(named),
          "the key '" + key.spelling() + "' is repeated; only its last value is read");
    }
    for (Map.Entry<ScalarNode, Node> entry : mapping.entries()) {
      if (entry.getKey() instanceof Scalar key && !key.isAllowedKey()) {
        String message = "the key " + key.describe() + " is not a string, an int64 or a boolean";
        if (Tags.restrictsKeys(file.standardVersion())) {
          findings.problem(pointer(named), message);
        } else {
          findings.warning(pointer(named), message);
        }
      }
    }
  }

  /** An array whose first axis is {@code *} takes only the whole rows of its block. */
  private void checkLastRow(TreeNode node, StridedArray array, TreeNode named) {
    if (node.find("/shape/0").orElse(null) instanceof Scalar length
        && length.text().equals("*")
        && array.origin().storage() instanceof FileBlock block
        && array.view().strides()[0] > 0) {
      long row = array.view().strides()[0];
      long rest = Math.max(0, block.decodedSize() - array.view().offset()) % row;
      if (rest > 0) {
        findings.problem(
            pointer(named),
            block + " ends in a partial row, with " + rest + " of " + row + " bytes");
      }
    }
  }

  private boolean isKnown(String tag) {
    return file.isArrayTag(tag)
        || Tags.isInteger(tag)
        || KNOWN_TAG.matcher(tag).matches()
        || rules.knownTags().test(tag);
  }

  private String pointer(TreeNode node) {
    // A node that a container has put into the tree may have no place in the file.

    return node.document().name().equals(file.name()) && !node.isRoot() ? node.pointer() : "";
  }
}
