package io.github.asdf4j.cli.inspect;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Block;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.tree.ChunkedArray;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.tree.TreeNode;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Describes nodes, arrays and blocks as JSON objects, and decodes nothing. */
public final class StructureJson {
  private final Map<Node, String> titles;
  private final Map<Node, Long> tableRows;
  private final Consumer<AsdfException> faults;
  private final IdentityHashMap<Node, String> described = new IdentityHashMap<>();

  private StructureJson(
      Map<Node, String> titles, Map<Node, Long> tableRows, Consumer<AsdfException> faults) {
    this.titles = titles;
    this.tableRows = tableRows;
    this.faults = faults;
  }

  /** A node and some levels below it. A shared collection is described only the first time. */
  public static Map<String, Object> node(
      Located at,
      int depth,
      Map<Node, String> titles,
      Map<Node, Long> tableRows,
      Consumer<AsdfException> faults) {
    return new StructureJson(titles, tableRows, faults).describe(at, depth);
  }

  private Map<String, Object> describe(Located at, int depth) {
    Node node = at.node();
    if (described.containsKey(node)) {
      return Json.object("type", "alias", "target", described.get(node));
    }
    Map<String, Object> json = Json.object("type", type(node), "tag", node.tag().orElse(null));
    if (titles.containsKey(node)) {
      json.put("title", titles.get(node));
    }
    if (tableRows.containsKey(node)) {
      json.put("rows", tableRows.get(node));
    }
    if (node.isArray()) {
      try {
        json.putAll(array(node.asArray()));
      } catch (AsdfException e) {
        faults.accept(e);
        json.put("error", String.valueOf(e.getMessage()));
      }
    } else if (node instanceof ScalarNode scalar) {
      json.put("value", Optional.ofNullable(scalar.value()));
    } else {
      List<Map.Entry<String, Node>> children = Located.children(node);
      json.put("length", children.size());
      if (depth > 0) {
        described.put(node, at.pointer());
        Map<String, Object> below = new LinkedHashMap<>();
        for (Map.Entry<String, Node> child : children) {
          below.putIfAbsent(child.getKey(), describe(at.child(child), depth - 1));
        }
        json.put("children", node instanceof MappingNode ? below : List.copyOf(below.values()));
      }
    }
    return json;
  }

  private static String type(Node node) {
    if (node.isArray()) {
      return "array";
    }
    return node instanceof MappingNode
        ? "mapping"
        : node instanceof ScalarNode ? "scalar" : "sequence";
  }

  private static Map<String, Object> array(NdArray array) {
    Map<String, Object> json =
        Json.object("shape", array.shape(), "datatype", array.datatype().toString());
    addFields(json, array.datatype());
    json.put("masked", array.hasMask());
    array.block().ifPresent(block -> json.put("block", block(block)));
    ChunkedArray.of(array).ifPresent(chunked -> json.put("chunks", chunks(chunked)));
    return json;
  }

  private static Map<String, Object> chunks(ChunkedArray chunked) {
    return Json.object(
        "codec", chunked.codec(),
        "blocks", chunked.blocks().size(),
        "stored_bytes", chunked.storedBytes());
  }

  private static void addFields(Map<String, Object> json, Datatype datatype) {
    List<Object> fields = new ArrayList<>();
    for (Datatype.Field field : datatype.fields()) {
      Map<String, Object> one =
          Json.object(
              "name",
              field.name(),
              "shape",
              field.shape(),
              "datatype",
              field.datatype().toString());
      addFields(one, field.datatype());
      fields.add(one);
    }
    if (!fields.isEmpty()) {
      json.put("fields", fields);
    }
  }

  /** A block's header. */
  public static Map<String, Object> block(Block block) {
    return Json.object(
        "index", block.index(),
        "offset", block.offset(),
        "label", block.label(),
        "codec", codec(block),
        "stored_bytes", block.storedSize(),
        "decoded_bytes", block.decodedSize(),
        "streamed", block.isStreamed(),
        "checksum", block.checksum());
  }

  /** A block's codec. One that is not installed is no fault until the block is read. */
  public static String codec(Block block) {
    try {
      return block.describeCodec();
    } catch (UnsupportedFeatureException e) {
      return block.label() + " (not supported)";
    }
  }

  /** Where an array lies, if that is in the container around its file. */
  public static Optional<String> placeInContainer(NdArray array) {
    return ((StridedArray) array).placeInContainer();
  }

  /** Whether an array's node was made for a file of another format, and so tells no storage. */
  public static boolean isImported(Node array) {
    return TreeNode.of(array).holdsArray();
  }
}
