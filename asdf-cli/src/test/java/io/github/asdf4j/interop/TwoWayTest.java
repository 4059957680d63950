package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.ScalarNode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Java and Python each write the specimen in every encoding, and read what the other wrote. */
class TwoWayTest {
  @TempDir static Path theirs;

  @BeforeAll
  static void pythonWrites() throws IOException, InterruptedException {
    if (Python.isPresent()) {
      Python.run("two_way.py", "write", theirs);
    }
  }

  private static Node treeFor(Encoding encoding) {
    boolean slow = encoding == Encoding.INLINE || encoding == Encoding.BZP2;
    NdArray image = slow ? Specimen.large().slice(":4") : Specimen.large();
    Node tree = Specimen.tree().with("/image", image);
    return switch (encoding) {
      case STANDARD_1_5 -> tree.without("/types/float16");
      case INLINE -> tree.without("/nested").without("/single");
      default -> tree;
    };
  }

  @Test
  void pythonValidatesAndReadsOurs(@TempDir Path ours) throws IOException, InterruptedException {
    Python.assumePresent();
    for (Encoding encoding : Encoding.values()) {
      Node tree = treeFor(encoding);
      if (encoding == Encoding.STREAMED) {
        NdArray image = tree.at("/image").asArray();
        Asdf.write(tree.with("/image", image.slice(":700")), encoding.in(ours), encoding.options);
        Asdf.append(encoding.in(ours), image.slice("700:"));
      } else {
        Asdf.write(tree, encoding.in(ours), encoding.options);
      }
      try (AsdfFile file = Asdf.open(encoding.in(ours))) {
        encoding.assertUsedIn(file);
      }
    }
    Python.run("two_way.py", "check", ours);
  }

  @ParameterizedTest
  @EnumSource
  void weReadPythons(Encoding encoding) {
    Python.assumePresent();
    Node expected = treeFor(encoding);
    if (encoding == Encoding.INLINE) {
      NdArray masked = expected.at("/masked").asArray();
      expected = expected.with("/masked", Specimen.zeroWhereMasked(masked));
    }
    try (AsdfFile file = Asdf.open(encoding.in(theirs), ReadOptions.defaults().withVerify(true))) {
      encoding.assertUsedIn(file);
      assertEquals(Specimen.HISTORY, file.history().get(0).at("/description").asString());
      expected
          .without("/history")
          .walk((pointer, node) -> compare(node, file.tree().at(pointer), pointer));
    }
  }

  /** Returns whether the nodes below are still to be compared. */
  private static boolean compare(Node expected, Node actual, String pointer) {
    if (expected.isArray()) {
      SameTree.assertValues(expected.asArray(), actual.asArray(), pointer);
    } else if (pointer.startsWith("/integers/")) {
      assertEquals(expected.asBigInteger(), actual.asBigInteger(), pointer);
    } else if (expected instanceof ScalarNode scalar) {
      assertTrue(actual instanceof ScalarNode, pointer);
      assertEquals(scalar.value(), ((ScalarNode) actual).value(), pointer);
    } else {
      return true;
    }
    return false;
  }
}
