package io.github.asdf4j.api;

import static io.github.asdf4j.api.Refusals.assertOverLimit;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Limit;
import io.github.asdf4j.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LimitsTest {
  private static String numbered(int count, IntFunction<String> line) {
    return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n"));
  }

  /** A file that needs between a tenth and ten times 1000 of a limit, and has 7 at /value. */
  private static Sample needing(Limit limit) {
    return switch (limit) {
      case TREE_BYTES -> Sample.tree("value: 7\nlong: " + "x".repeat(1000));
      case NESTING -> Sample.tree("value: 7\ndeep: " + "[".repeat(1000) + "]".repeat(1000));
      case ALIAS_EXPANSION ->
          Sample.tree(
              "value: &v 7\nrow: &r ["
                  + "*v, ".repeat(30)
                  + "]\nrows: ["
                  + "*r, ".repeat(30)
                  + "]");
      case INLINE_BYTES ->
          Sample.tree("value: 7\na: " + Sample.NDARRAY + "{data: [x], datatype: [ascii, 1000]}");
      case REFERENCE_CHAIN ->
          Sample.tree(
              "value: {$ref: '#/r0'}\nr300: 7\n"
                  + numbered(300, i -> "r%d: {$ref: '#/r%d'}".formatted(i, i + 1)));
      case PIECE_BYTES -> throw new IllegalArgumentException("the codecs' tests cover " + limit);
    };
  }

  private static long readAll(Sample sample, Limit limit, long value) {
    try (AsdfFile file = sample.open(ReadOptions.defaults().withLimit(limit, value))) {
      file.arrays().values().forEach(Sample::bytesOf);
      return file.tree().at("/value").asLong();
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "PIECE_BYTES")
  void aLimitNamesItselfAndCanBeRaised(Limit limit) {
    Sample sample = needing(limit);
    assertOverLimit(() -> readAll(sample, limit, 100), Sample.NAME, limit.name());
    assertEquals(7, readAll(sample, limit, 10_000));
  }

  @Test
  void aHugeKeyCannotMultiplyTheWorkOfAWalk() {
    Sample sample = Sample.tree("? " + "k".repeat(6400) + "\n: [" + "1, ".repeat(200) + "]");
    assertOverLimit(() -> readAll(sample, Limit.ALIAS_EXPANSION, 10_000), "very long keys");
  }

  @ParameterizedTest
  @EnumSource
  void theManualGivesEachDefault(Limit limit) throws IOException {
    long value = ReadOptions.defaults().limit(limit);
    String manual = Files.readString(Path.of(System.getProperty("project.root"), "docs/limits.md"));
    Matcher share =
        Pattern.compile(limit + "` \\| 1/(\\d+) of the heap, up to (\\d+) MiB").matcher(manual);
    if (share.find()) {
      long part = Runtime.getRuntime().maxMemory() / Long.parseLong(share.group(1));
      assertEquals(Math.min(part, Long.parseLong(share.group(2)) << 20), value);
    } else {
      String shown = String.format(Locale.ROOT, "%,d", value);
      assertTrue(manual.contains("| `" + limit + "` | " + shown + " |"), shown);
    }
  }
}
