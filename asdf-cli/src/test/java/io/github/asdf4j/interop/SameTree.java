package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.SequenceNode;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Asserts that two trees have the same tags, spellings, key order, aliases and array values. */
final class SameTree {
  private static final Set<String> STORAGE_KEYS =
      Set.of("source", "data", "datatype", "byteorder", "shape", "offset", "strides");

  private final boolean storageChanged;
  private final IdentityHashMap<Node, Node> forward = new IdentityHashMap<>();
  private final IdentityHashMap<Node, Node> backward = new IdentityHashMap<>();

  private SameTree(boolean storageChanged) {
    this.storageChanged = storageChanged;
  }

  /** Only the source of an external array may differ. */
  static void assertExactly(Node expected, Node actual) {
    new SameTree(false).compare(expected, actual, "");
  }

  /** Arrays may be stored in other ways, which the writer records. */
  static void assertApartFromStorage(Node expected, Node actual) {
    new SameTree(true).compare(withoutRecords(expected), withoutRecords(actual), "");
  }

  private static Node withoutRecords(Node root) {
    Node tree = root;
    for (String pointer : List.of("/asdf_library", "/history/extensions")) {
      tree = tree.find(pointer).isPresent() ? tree.without(pointer) : tree;
    }
    boolean hollow =
        tree.find("/history")
            .filter(node -> node instanceof MappingNode && node.asMap().isEmpty())
            .isPresent();
    return hollow ? tree.without("/history") : tree;
  }

  private void compare(Node expected, Node actual, String pointer) {
    if (forward.containsKey(expected) || backward.containsKey(actual)) {
      assertSame(forward.get(expected), actual, pointer + ": aliases");
      return;
    }
    forward.put(expected, actual);
    backward.put(actual, expected);
    assertEquals(expected.tag(), actual.tag(), pointer);
    if (expected.isArray()) {
      compareArrays(expected, actual, pointer);
    } else {
      compareContent(expected, actual, pointer, Set.of());
    }
  }

  private void compareArrays(Node expected, Node actual, String pointer) {
    assertValues(expected.asArray(), actual.asArray(), pointer);
    if (!storageChanged) {
      boolean external =
          expected.find("/source").orElse(null) instanceof ScalarNode source
              && source.value() instanceof String;
      compareContent(expected, actual, pointer, external ? Set.of("source") : Set.of());
    } else if (expected instanceof MappingNode) {
      Set<String> ignored = new HashSet<>(STORAGE_KEYS);
      if (expected.find("/mask").filter(Node::isArray).isEmpty()) {
        ignored.add("mask");
      }
      compareContent(expected, actual, pointer, ignored);
    }
  }

  private void compareContent(Node expected, Node actual, String pointer, Set<String> ignored) {
    assertEquals(expected.getClass(), actual.getClass(), pointer);
    if (expected instanceof ScalarNode scalar) {
      compareScalars(scalar, (ScalarNode) actual, pointer);
    } else if (expected instanceof SequenceNode) {
      List<Node> wanted = expected.asList();
      List<Node> found = actual.asList();
      assertEquals(wanted.size(), found.size(), pointer);
      for (int i = 0; i < wanted.size(); i++) {
        compare(wanted.get(i), found.get(i), pointer + "/" + i);
      }
    } else {
      List<Map.Entry<ScalarNode, Node>> wanted = entries(expected, ignored);
      List<Map.Entry<ScalarNode, Node>> found = entries(actual, ignored);
      assertEquals(wanted.size(), found.size(), pointer + ": number of keys");
      for (int i = 0; i < wanted.size(); i++) {
        String place = pointer + "/" + wanted.get(i).getKey().text();
        compareScalars(wanted.get(i).getKey(), found.get(i).getKey(), place);
        compare(wanted.get(i).getValue(), found.get(i).getValue(), place);
      }
    }
  }

  private static List<Map.Entry<ScalarNode, Node>> entries(Node mapping, Set<String> ignored) {
    return ((MappingNode) mapping)
        .entries().stream().filter(entry -> !ignored.contains(entry.getKey().text())).toList();
  }

  private static void compareScalars(ScalarNode expected, ScalarNode actual, String pointer) {
    assertEquals(expected.text(), actual.text(), pointer);
    assertTrue(Objects.deepEquals(expected.value(), actual.value()), pointer + ": value");
  }

  /** Compares bits, but not those of a NaN in the tree, where it has no bit pattern. */
  static void assertValues(NdArray expected, NdArray actual, String name) {
    assertEquals(expected.datatype(), actual.datatype(), name);
    assertArrayEquals(expected.shape(), actual.shape(), name);
    assertEquals(expected.hasMask(), actual.hasMask(), name + ": mask");
    if (expected.hasMask()) {
      assertArrayEquals(expected.mask().readBooleans(), actual.mask().readBooleans(), name);
    }
    if (actual.block().isPresent()) {
      assertArrayEquals(bytesOf(expected.unmasked()), bytesOf(actual.unmasked()), name);
    } else {
      assertInlineValues(expected.unmasked(), actual.unmasked(), name);
    }
  }

  private static void assertInlineValues(NdArray expected, NdArray actual, String name) {
    Datatype.Kind kind = expected.datatype().kind();
    if (kind.isFloat()) {
      assertArrayEquals(expected.readDoubles(), actual.readDoubles(), name);
    } else if (kind.isComplex()) {
      assertArrayEquals(expected.readComplex(), actual.readComplex(), name);
    } else if (kind == Datatype.Kind.BOOL8) {
      assertArrayEquals(expected.readBooleans(), actual.readBooleans(), name);
    } else if (kind == Datatype.Kind.RECORD) {
      for (Datatype.Field field : expected.datatype().fields()) {
        assertInlineValues(expected.field(field.name()), actual.field(field.name()), name);
      }
    } else {
      assertArrayEquals(bytesOf(expected), bytesOf(actual), name);
    }
  }

  private static byte[] bytesOf(NdArray array) {
    ByteBuffer bytes = ByteBuffer.allocate(Math.toIntExact(array.size() * array.datatype().size()));
    array.read(0, bytes);
    return bytes.array();
  }
}
