package io.github.asdf4j.compression;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Limit;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PieceLimitTest {
  @TempDir Path folder;

  private static int[] read(Path path, long limit) {
    try (AsdfFile file =
        Asdf.open(path, ReadOptions.defaults().withLimit(Limit.PIECE_BYTES, limit))) {
      return file.tree().at("/a").asArray().readInts();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lz4", "blosc", "blosc2", "zfp:reversible", "[{\"id\": \"zlib\"}]"})
  void theLimitNamesItselfAndCanBeRaised(String codec) {
    int[] values = IntStream.range(0, 100_000).toArray();
    Path path = folder.resolve("a.asdf");
    Asdf.write(
        Node.of(Map.of("a", NdArray.of(values))),
        path,
        WriteOptions.defaults().withCodec("/a", codec));
    assertArrayEquals(values, read(path, 1 << 20));
    LimitExceededException refusal =
        assertThrows(LimitExceededException.class, () -> read(path, 100_000));
    assertTrue(refusal.getMessage().contains("PIECE_BYTES"), refusal.getMessage());
  }
}
