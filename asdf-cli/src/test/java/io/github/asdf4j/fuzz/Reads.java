package io.github.asdf4j.fuzz;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Limit;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.Slice;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Uses a tree or an array as a careful caller would, asking for only a bounded part of it. */
final class Reads {
  static final ReadOptions OPTIONS =
      ReadOptions.defaults()
          .withThreads(1)
          .withLimit(Limit.TREE_BYTES, 1 << 16)
          .withLimit(Limit.NESTING, 50)
          .withLimit(Limit.ALIAS_EXPANSION, 10_000)
          .withLimit(Limit.INLINE_BYTES, 1 << 20)
          .withLimit(Limit.PIECE_BYTES, 1 << 20)
          .withLimit(Limit.REFERENCE_CHAIN, 10);

  static final int MAX_BYTES = 1 << 17;
  private static final int MAX_ARRAYS = 8;
  private static final int SAMPLE = 64;

  private Reads() {}

  static boolean succeeds(Runnable step) {
    try {
      step.run();
      return true;
    } catch (AsdfException e) {
      return false;
    }
  }

  static void tree(Node root) {
    List<Node> arrays = new ArrayList<>();
    root.walk(
        (pointer, node) -> {
          succeeds(node::resolve);
          if (node instanceof ScalarNode) {
            succeeds(node::asDouble);
            succeeds(node::asLong);
            succeeds(node::asInstant);
          } else if (node.isArray() && arrays.size() < MAX_ARRAYS) {
            arrays.add(node);
          }
          return true;
        });
    arrays.forEach(node -> array(node.asArray()));
  }

  static void array(NdArray array) {
    Datatype type = array.datatype();
    if (type.size() > MAX_BYTES) {
      return;
    }
    int count = (int) Math.min(array.size(), MAX_BYTES / Math.max(1, type.size()));
    int few = Math.min(count, SAMPLE);
    // The partial reads go on after a refusal, since each has its own path through a codec.
    succeeds(() -> raw(array, array.size() - few, few));
    succeeds(() -> raw(array, (array.size() - few / 2) / 2, few / 2));
    succeeds(() -> typed(array, few));
    succeeds(() -> strided(array, few));
    if (array.hasMask()) {
      succeeds(() -> array.mask().read(0, new boolean[few]));
    }
    if (count < array.size()) {
      raw(array, 0, count);
      return;
    }
    try (ArrayCursor cursor = array.unmasked().cursor()) {
      while (cursor.remaining() > 0) {
        cursor.readBatch();
      }
    }
  }

  private static void raw(NdArray array, long start, int count) {
    array.unmasked().read(start, ByteBuffer.allocate(count * array.datatype().size()));
  }

  private static void strided(NdArray array, int count) {
    Slice[] slices = new Slice[array.shape().length];
    Arrays.fill(slices, Slice.all().step(3));
    NdArray part = array.slice(slices);
    raw(part, 0, (int) Math.min(count, part.size()));
  }

  private static void typed(NdArray array, int count) {
    Datatype type = array.datatype();
    if (type.kind().isString()) {
      array.read(0, new String[count]);
    } else if (type.kind().isFloat()) {
      array.read(0, new double[count]);
    } else if (type.kind().isInteger()) {
      array.read(0, new long[count]);
    } else if (!type.fields().isEmpty()) {
      NdArray field = array.field(type.fields().get(type.fields().size() - 1).name());
      typed(field, (int) Math.min(count, field.size()));
    }
  }
}
