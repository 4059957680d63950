package io.github.asdf4j.astro.internal.wcs;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads the words and numbers of a transform, be they scalars, lists, arrays or quantities. */
final class Parameters {
  /** What a number measures, and the factor for each unit that it may have. */
  enum Kind {
    PLAIN,
    PIXELS,
    DEGREES;

    private double factor(Node quantity) {
      Unit wanted = this == DEGREES ? Unit.DEGREE : this == PIXELS ? Unit.PIXEL : Unit.NONE;
      return Unit.of(quantity).in(wanted, quantity);
    }
  }

  private static final int MAX_LENGTH = 32;

  private Parameters() {}

  static Optional<Node> optional(Node node, String pointer) {
    return node.find(pointer).filter(value -> !value.isNull());
  }

  static double number(Node node, Kind kind) {
    if (isQuantity(node)) {
      return kind.factor(node) * bareNumber(node.at("/value"));
    }
    return bareNumber(node);
  }

  static double[] vector(Node node, Kind kind, int length) {
    double[] values = vector(node, kind);
    if (values.length != length) {
      throw damaged(node, "found " + values.length + " numbers, expected " + length);
    }
    return values;
  }

  static double[] vector(Node node, Kind kind) {
    double factor = isQuantity(node) ? kind.factor(node) : 1;
    Node bare = bare(node);
    Kind itemKind = isQuantity(node) ? Kind.PLAIN : kind;
    double[] values =
        bare.isArray()
            ? array(bare, 1).readDoubles()
            : items(bare).stream().mapToDouble(item -> number(item.resolve(), itemKind)).toArray();
    Arrays.setAll(values, i -> values[i] * factor);
    return values;
  }

  static double[][] matrix(Node node) {
    if (isQuantity(node)) {
      Kind.PLAIN.factor(node);
    }
    Node bare = bare(node);
    if (!bare.isArray()) {
      return items(bare).stream()
          .map(row -> vector(row.resolve(), Kind.PLAIN))
          .toArray(double[][]::new);
    }
    NdArray array = array(bare, 2);
    double[] flat = array.readDoubles();
    int width = (int) array.shape()[1];
    double[][] rows = new double[flat.length / width][];
    Arrays.setAll(rows, i -> Arrays.copyOfRange(flat, i * width, (i + 1) * width));
    return rows;
  }

  static double[][] twoByTwo(Node node) {
    double[][] matrix = matrix(node);
    if (matrix.length != 2 || matrix[0].length != 2 || matrix[1].length != 2) {
      throw damaged(node, "expected a 2 x 2 matrix");
    }
    return matrix;
  }

  static boolean isMatrix(Node node) {
    Node bare = bare(node);
    return bare.isArray()
        ? bare.asArray().shape().length > 1
        : items(bare).get(0).resolve() instanceof SequenceNode;
  }

  static DamagedFileException damaged(Node node, String problem) {
    return new DamagedFileException(TreeNode.of(node).place() + ": " + problem);
  }

  static UnsupportedFeatureException unsupported(Node node, String problem) {
    return new UnsupportedFeatureException(TreeNode.of(node).place() + ": " + problem);
  }

  static UnsupportedFeatureException noInverse(Node node) {
    return unsupported(node, "the transform " + tag(node) + " has no inverse");
  }

  static UnsupportedFeatureException unknown(Node node) {
    return unsupported(node, "the transform " + tag(node) + " is not supported");
  }

  static String tag(Node node) {
    return node.tag().orElse("without a tag");
  }

  /** Tells which of two words is at a key. The first is the default. */
  static boolean isFirst(Node node, String key, String first, String second) {
    String word = optional(node, key).map(Node::asString).orElse(first);
    if (!word.equals(first) && !word.equals(second)) {
      throw unsupported(
          node,
          "%s with '%s' is not supported, only %s and %s"
              .formatted(tag(node), word, first, second));
    }
    return word.equals(first);
  }

  static String axesOrder(Node node, String key) {
    String axes = node.at(key).asString();
    if (!axes.chars().allMatch(axis -> axis >= 'x' && axis <= 'z')) {
      throw damaged(node, key.substring(1) + " is '" + axes + "', expected only x, y and z");
    }
    return axes;
  }

  static LimitExceededException tooLarge(Node node, String problem) {
    return new LimitExceededException(TreeNode.of(node).place() + ": " + problem);
  }

  private static boolean isQuantity(Node node) {
    return node.find("/unit").isPresent();
  }

  static Node bare(Node node) {
    return isQuantity(node) ? node.at("/value") : node;
  }

  private static double bareNumber(Node node) {
    if (!node.isArray()) {
      return node.asDouble();
    }
    NdArray array = node.asArray();
    if (array.size() != 1) {
      throw damaged(node, "found " + array.size() + " numbers, expected 1");
    }
    return array.readDoubles()[0];
  }

  private static NdArray array(Node node, int dimensions) {
    NdArray array = node.asArray();
    if (array.shape().length != dimensions) {
      throw damaged(node, "found " + array.shape().length + " dimensions, expected " + dimensions);
    }
    for (long length : array.shape()) {
      checkLength(node, length);
    }
    return array;
  }

  private static List<Node> items(Node node) {
    List<Node> items = node.asList();
    checkLength(node, items.size());
    return items;
  }

  private static void checkLength(Node node, long length) {
    if (length == 0) {
      throw damaged(node, "the parameter is empty");
    }
    if (length > MAX_LENGTH) {
      throw tooLarge(node, "a parameter of length " + length + ", over the limit of " + MAX_LENGTH);
    }
  }
}
