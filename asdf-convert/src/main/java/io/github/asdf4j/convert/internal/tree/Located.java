package io.github.asdf4j.convert.internal.tree;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.internal.tree.WcsParts;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A node, and the path by which it was reached.
 *
 * @param file the file's name as the user gave it
 * @param pointer the JSON Pointer from the root
 * @param node the node
 */
public record Located(String file, String pointer, Node node) {
  private static final String STANDARD_TAGS = "tag:stsci.edu:asdf/";

  /** The node at a pointer. A lone slash is the root too, unless the root has an empty key. */
  public Located at(String below) {
    String exact = below.equals("/") && node.find("/").isEmpty() ? "" : below;
    return new Located(file, pointer + exact, node.at(exact));
  }

  /** A key as pointers spell it, before escaping. */
  public static String spell(ScalarNode key) {
    Object value = key.value();
    boolean typed =
        value instanceof Long || value instanceof BigInteger || value instanceof Boolean;
    return typed ? String.valueOf(value) : key.text();
  }

  /** The keys or indices of a node, with their values. References are not followed. */
  public static List<Map.Entry<String, Node>> children(Node node) {
    List<Map.Entry<String, Node>> children = new ArrayList<>();
    if (node instanceof MappingNode mapping) {
      for (Map.Entry<ScalarNode, Node> entry : mapping.entries()) {
        children.add(Map.entry(spell(entry.getKey()), entry.getValue()));
      }
    } else if (node instanceof SequenceNode) {
      for (Node item : node.asList()) {
        children.add(Map.entry(Integer.toString(children.size()), item));
      }
    }
    return children;
  }

  /** A tag without the prefix that the standard's own tags share; empty for any other. */
  public static Optional<String> standardName(String tag) {
    return tag.startsWith(STANDARD_TAGS)
        ? Optional.of(tag.substring(STANDARD_TAGS.length()))
        : Optional.empty();
  }

  /** The value of a scalar, or of a {@code core/integer}. */
  public @Nullable Object value() {
    return node instanceof ScalarNode scalar ? scalar.value() : node.asBigInteger();
  }

  /** Whether the node has a {@link #value}. */
  public boolean isValue() {
    return (node instanceof ScalarNode && !node.isArray()) || isBigInteger(node);
  }

  /** One of this node's {@link #children}. */
  public Located child(Map.Entry<String, Node> entry) {
    return new Located(file, pointer + "/" + Pointers.escape(entry.getKey()), entry.getValue());
  }

  /** The arrays at and below this node, under every path. A faulty one fails only when used. */
  public List<Located> arrays() {
    return arrays(true);
  }

  private List<Located> arrays(boolean ofIntegers) {
    List<Located> arrays = new ArrayList<>();
    node.walk(
        (path, below) -> {
          if (below.isArray()) {
            arrays.add(new Located(file, pointer + path, below));
          }
          return !below.isArray() && (ofIntegers || !isBigInteger(below));
        });
    return arrays;
  }

  /** As {@link #arrays}, without those that hold the digits of a {@code core/integer}. */
  public List<Located> dataArrays() {
    return arrays(false);
  }

  /** Tells the arrays below this node that are parameters of world coordinates, and not data. */
  public Predicate<Located> wcsParameters() {
    Set<TreeNode> parameters = WcsParts.arraysIn(TreeNode.of(node));
    return at -> parameters.contains(TreeNode.of(at.node));
  }

  private static boolean isBigInteger(Node node) {
    return node.tag().orElse("").startsWith(STANDARD_TAGS + "core/integer-1.");
  }

  /** As {@link #arrays}, each followed by its mask if that is an array. */
  public List<Located> arraysAndMasks() {
    List<Located> all = new ArrayList<>();
    for (Located array : arrays()) {
      Set<Node> chain = Collections.newSetFromMap(new IdentityHashMap<>(2));
      for (Located next = array; next != null && chain.add(next.node); next = next.maskArray()) {
        all.add(next);
      }
    }
    return all;
  }

  private @Nullable Located maskArray() {
    if (node instanceof MappingNode) {
      for (Map.Entry<String, Node> entry : children(node)) {
        if (entry.getKey().equals("mask") && entry.getValue().isArray()) {
          return child(entry);
        }
      }
    }
    return null;
  }

  /** Fails if aliases make the tree below this node too large or too deep to print. */
  public void checkExpansion() {
    node.walk((path, below) -> true);
  }

  /** The file and the pointer, to start a message. */
  public String place() {
    return pointer.isEmpty() ? file : file + ": " + pointer;
  }

  /** A failure to find what was asked for here. */
  public AsdfException mismatch(String cause) {
    return Faults.at(new MismatchException(cause), file, pointer);
  }
}
