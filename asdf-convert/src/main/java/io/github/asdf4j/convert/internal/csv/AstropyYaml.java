package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.Complex;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import io.github.asdf4j.internal.text.Spelling;
import io.github.asdf4j.internal.tree.Emitter;
import io.github.asdf4j.internal.tree.NodeBuilder;
import io.github.asdf4j.internal.tree.Tags;
import io.github.asdf4j.internal.tree.TreeNode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Metadata between ASDF's tags and those of astropy's YAML, which fails on any that it lacks. */
public final class AstropyYaml {
  public static final String COLUMNS = "__serialized_columns__";
  static final String TIME = "astropy.time.core.Time";

  private static final String QUANTITY = "!astropy.units.Quantity";
  private static final String UNIT = "!astropy.units.Unit";
  private static final String COMPLEX = Tags.YAML + "python/complex";
  private static final String ARRAY = "!numpy.ndarray";
  private static final int MAX_DEPTH = 200;
  private static final int MAX_ELEMENTS = 1 << 20;

  private final boolean toAsdf;
  private final IdentityHashMap<Node, Node> done = new IdentityHashMap<>();
  private final Set<String> droppedTags = new LinkedHashSet<>();

  public AstropyYaml(boolean toAsdf) {
    this.toAsdf = toAsdf;
  }

  /** The tags that had no counterpart, whose nodes are plain. */
  public Set<String> droppedTags() {
    return droppedTags;
  }

  public Node translate(Node node) {
    return translate(node, 0);
  }

  private Node translate(Node given, int depth) {
    if (depth > MAX_DEPTH) {
      throw new MismatchException("the metadata contains itself, or is nested too deeply");
    }
    Node node = toAsdf ? given : given.resolve();
    Node known = done.get(node);
    if (known == null) {
      known = node instanceof ScalarNode scalar ? scalar(scalar) : branch(node, depth + 1);
      done.put(node, known);
    }
    return known;
  }

  private Node scalar(ScalarNode node) {
    String tag = node.tag().orElse("");
    if (tag.equals(COMPLEX)) {
      return Node.of(CellKind.value(node.text(), Kind.COMPLEX128));
    } else if (node.value() instanceof Complex z) {
      return toAsdf ? node : Node.of(Spelling.complex(z.real(), z.imaginary())).withTag(COMPLEX);
    } else if (!toAsdf && tag.startsWith(Tags.ASDF + "unit/unit-")) {
      return unit(node.text());
    }
    return plain(tag, node.value());
  }

  private Node branch(Node node, int depth) {
    String tag = node.tag().orElse("");
    Kind kind =
        toAsdf && tag.equals(ARRAY) ? EcsvColumn.kind(EcsvColumn.text(node, "/dtype")) : null;
    if (kind != null && EcsvColumn.text(node, "/order").equals("C")) {
      return Node.of(array(node, Datatype.of(kind)));
    } else if (!toAsdf && node.isArray()) {
      return array(node.asArray(), tag);
    } else if (node instanceof SequenceNode) {
      return plain(tag, node.asList().stream().map(item -> translate(item, depth)).toList());
    }
    Map<Object, Node> entries = new LinkedHashMap<>();
    for (Map.Entry<ScalarNode, Node> entry : ((MappingNode) node).entries()) {
      Object key = entry.getKey().value();
      entries.put(
          key instanceof Long || key instanceof Boolean ? key : entry.getKey().text(),
          translate(entry.getValue(), depth));
    }
    Node unit = entries.get("unit");
    if (toAsdf && tag.equals(UNIT) && unit instanceof ScalarNode text) {
      return Node.of(text.text()).withTag(Tags.ASDF + "unit/unit-1.0.0");
    } else if (unit != null && entries.containsKey("value")) {
      if (toAsdf && tag.equals(QUANTITY)) {
        return Node.of(entries).withTag(Tags.ASDF + "unit/quantity-1.3.0");
      } else if (!toAsdf && tag.startsWith(Tags.ASDF + "unit/quantity-")) {
        entries.put("unit", unit instanceof ScalarNode text ? unit(text.text()) : unit);
        return Node.of(entries).withTag(QUANTITY);
      }
    }
    return plain(tag, entries);
  }

  private Node plain(String tag, @Nullable Object value) {
    if (!tag.isEmpty() && !tag.startsWith(Tags.YAML)) {
      droppedTags.add(tag);
    }
    return Node.of(value);
  }

  private static Node unit(String text) {
    return Node.of(Map.of("unit", text)).withTag(UNIT);
  }

  /** astropy has the bytes in Base64 twice over. */
  private static NdArray array(Node node, Datatype type) {
    long[] shape = node.at("/shape").asList().stream().mapToLong(Node::asLong).toArray();
    try {
      Base64.Decoder base64 = Base64.getMimeDecoder();
      byte[] bytes = base64.decode(base64.decode(EcsvColumn.text(node, "/buffer")));
      return NdArray.of(type, ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN), shape);
    } catch (IllegalArgumentException | ArithmeticException e) {
      throw new DamagedFileException("an array in the metadata does not match its shape", e);
    }
  }

  private Node array(NdArray array, String tag) {
    if (array.size() > MAX_ELEMENTS) {
      throw new MismatchException(
          "the metadata has an array of over " + MAX_ELEMENTS + " elements; write .asdf");
    }
    Kind kind = array.datatype().kind();
    if (!array.hasMask() && !kind.isString() && kind != Kind.RECORD) {
      ByteBuffer bytes = ByteBuffer.allocate((int) array.size() * array.datatype().size());
      array.read(0, bytes);
      List<Long> shape = Arrays.stream(array.shape()).boxed().toList();
      byte[] buffer = Base64.getEncoder().encode(bytes.array());
      return Node.of(
              Map.of(
                  "buffer", buffer, "dtype", EcsvColumn.nameOf(kind), "order", "C", "shape", shape))
          .withTag(ARRAY);
    }
    TreeNode values = NodeBuilder.flowList(List.of(NodeBuilder.valuesOf(array).node()));
    String yaml = new String(Emitter.emit("", values, node -> node), StandardCharsets.UTF_8);
    return plain(tag, translate(Node.fromYaml(yaml).at("/0")));
  }
}
