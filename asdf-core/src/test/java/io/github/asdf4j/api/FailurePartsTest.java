package io.github.asdf4j.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.internal.text.Faults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailurePartsTest {
  @TempDir Path folder;

  private Path written() {
    Path path = folder.resolve("a b.asdf");
    Asdf.write(Node.of(Map.of("a", NdArray.of(new int[] {0x41414141, 2}), "n", 1)), path);
    return path;
  }

  @Test
  void damageGivesItsFilePointerAndRemedy() throws IOException {
    Path path = written();
    String bytes = Files.readString(path, StandardCharsets.ISO_8859_1);
    Files.writeString(path, bytes.replace("AAAA", "AAAB"), StandardCharsets.ISO_8859_1);
    try (AsdfFile file = Asdf.open(path)) {
      AsdfException failure =
          assertThrows(DamagedFileException.class, file.tree().at("/a").asArray()::readInts);
      assertEquals(Optional.of(path.toString()), failure.file());
      assertEquals(Optional.of("/a"), failure.pointer());
      assertEquals(Optional.of(Remedy.SKIP_CHECKS), failure.remedy());
      assertEquals(
          path + ": /a: " + failure.reason() + "; untick it",
          failure.reworded(r -> "untick it").getMessage());
    }
  }

  @Test
  void wrongTypeGivesItsPointer() {
    try (AsdfFile file = Asdf.open(written())) {
      AsdfException failure = assertThrows(AsdfException.class, file.tree().at("/n")::asList);
      assertEquals(Optional.of("/n"), failure.pointer());
      assertEquals(Optional.empty(), failure.remedy());
    }
  }

  @Test
  void limitSurvivesBeingPlaced() {
    Path path = written();
    ReadOptions small = ReadOptions.defaults().withLimit(Limit.TREE_BYTES, 10);
    LimitExceededException failure =
        assertThrows(LimitExceededException.class, () -> Asdf.open(path, small));
    assertEquals(Optional.of(Limit.TREE_BYTES), failure.limit());
    assertEquals(Optional.of(path.toString()), failure.file());
  }

  @Test
  void placeIsNotRepeated() {
    AsdfException failure =
        Faults.at(Faults.at(new DamagedFileException("f: cut"), "f", "/a"), "f", "");
    assertEquals("f: /a: cut", failure.getMessage());
    assertEquals("cut", failure.reason());
  }
}
