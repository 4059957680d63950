package io.github.asdf4j.cli.inspect;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Block;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.cli.values.TreeYaml;
import io.github.asdf4j.convert.internal.tree.ChunkedArray;
import io.github.asdf4j.convert.internal.tree.Located;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Short descriptions for people. */
public final class Describe {
  private static final int WIDTH = 56;
  private static final int SCALAR_WIDTH = 80;
  private static final String[] UNITS = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};

  private Describe() {}

  static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  public static String bytes(double bytes) {
    int unit = 0;
    for (; bytes >= 1024 && unit < UNITS.length - 1; unit++) {
      bytes /= 1024;
    }
    return (unit == 0 ? Long.toString((long) bytes) : tenths(bytes)) + " " + UNITS[unit];
  }

  static String ratio(double decoded, double stored) {
    return stored == 0 || decoded == 0 ? "" : tenths(decoded / stored) + "x";
  }

  static String ratio(Block block) {
    return block.label().isEmpty()
        ? ""
        : ratio((double) block.decodedSize(), (double) block.storedSize());
  }

  private static String tenths(double value) {
    long tenths = Math.round(value * 10);
    return tenths / 10 + "." + tenths % 10;
  }

  /** Datatype, shape, size, ratio and codec, for a table aligned as {@code llrrl}. */
  static List<String> arrayCells(Node node) {
    NdArray array = node.asArray();
    double size = (double) array.size() * array.datatype().size();
    Block block = array.block().orElse(null);
    ChunkedArray chunked = ChunkedArray.of(array).orElse(null);
    String storage =
        StructureJson.placeInContainer(array)
            .orElse(StructureJson.isImported(node) ? "" : "inline");
    String ratio = "";
    if (block != null) {
      storage = block.label().isEmpty() ? "uncompressed" : StructureJson.codec(block);
      ratio = ratio(block);
    } else if (chunked != null) {
      storage = chunked.codec() + (chunked.blocks().isEmpty() ? ", external" : "");
      ratio = ratio(size, (double) chunked.storedBytes());
    }
    return List.of(
        array.datatype().toString(),
        Arrays.toString(array.shape()),
        bytes(size),
        ratio,
        array.hasMask() ? storage + (storage.isEmpty() ? "" : ", ") + "masked" : storage);
  }

  /** The last part of a node's tag, or nothing. */
  static String tag(Node node) {
    String tag = node.tag().orElse("");
    int start = tag.lastIndexOf(tag.indexOf('/') < 0 ? ':' : '/') + 1;
    return tag.isEmpty() ? "" : "!" + tag.substring(start);
  }

  /** Any node on part of a line, with its tag. */
  static String node(Node node) {
    if (node.isArray()) {
      try {
        NdArray array = node.asArray();
        return array.datatype() + " " + Arrays.toString(array.shape());
      } catch (AsdfException e) {
        return "faulty array";
      }
    }
    return join(contents(node), tag(node));
  }

  static String join(String first, String second) {
    return first.isEmpty() || second.isEmpty() ? first + second : first + "  " + second;
  }

  static String size(Node collection) {
    return collection instanceof MappingNode mapping
        ? count(mapping.entries().size(), "key")
        : count(collection.asList().size(), "item");
  }

  /** As much of a node as fits. */
  private static String contents(Node node) {
    if (node instanceof ScalarNode) {
      return Text.shorten(brief(node), SCALAR_WIDTH);
    }
    List<Map.Entry<String, Node>> children = Located.children(node);
    String inOrder = contents(node, children);
    return inOrder.endsWith("}") || !(node instanceof MappingNode)
        ? inOrder
        : contents(node, KeyOrder.byInterest(children));
  }

  private static String contents(Node node, List<Map.Entry<String, Node>> children) {
    boolean mapping = node instanceof MappingNode;
    StringBuilder text = new StringBuilder(mapping ? "{" : "[");
    String end = mapping ? "}" : "]";
    for (Map.Entry<String, Node> child : children) {
      String item = (mapping ? child.getKey() + ": " : "") + brief(child.getValue());
      String separator = text.length() == 1 ? "" : ", ";
      if (text.length() + item.length() > WIDTH) {
        String last = separator.isEmpty() ? Text.shorten(item + "…", WIDTH) : ", …";
        return text + last + end + "  " + size(node);
      }
      text.append(separator).append(item);
    }
    return text + end;
  }

  private static String brief(Node node) {
    if (node.isArray()) {
      return "array";
    } else if (node instanceof ScalarNode scalar) {
      return TreeYaml.spell(scalar);
    }
    return node instanceof MappingNode ? "{…}" : "[…]";
  }
}
