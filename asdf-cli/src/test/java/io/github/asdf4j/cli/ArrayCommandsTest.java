package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrayCommandsTest {
  private static final String MASKED = "a: !array {data: [97, 63, 99], datatype: uint8, mask: 63}";

  @TempDir Path folder;

  @Test
  void maskedValuesNeverPassForData() throws IOException {
    Path file = Samples.file(folder, MASKED);
    assertEquals("97\nmissing\n99\n", Run.output("get", file, "/a"));
    assertEquals("[97, null, 99]\n", Run.output("get", file, "/a", "--json"));
    assertEquals("", Run.of("get", file, "/a", "--raw").failed(1, "--fill").out());
    assertEquals("abc", Run.output("get", file, "/a", "--raw", "--fill", 98));
    assertEquals("a?c", Run.output("get", file, "/a", "--raw", "--unmasked"));
    Run.of("get", file, "/a", "--raw", "--fill", "nan").failed(1, "uint8");
    Run.of("get", file, "/a", "--raw", "--fill", 300).failed(1, "300");
    Run.of("convert", file, folder.resolve("a.npy")).failed(1, "--unmasked");
    assertFalse(Files.exists(folder.resolve("a.npy")));
    assertEquals(
        """
        array  type   count  missing  NaN  minimum  maximum  mean  deviation
        /a     uint8      3        1    0       97       99  98.0        1.0
        """,
        Run.output("stats", file));
  }

  @Test
  void wideIntegersStayExact() throws IOException {
    String values = "[18446744073709551613, 18446744073709551615]";
    Path file =
        Samples.file(
            folder,
            "u: !array {datatype: uint64, data: "
                + values
                + "}\n"
                + "i: !array {datatype: int64, data: [-9223372036854775808, 9223372036854775807]}");
    assertEquals(values + "\n", Run.output("get", file, "/u", "--json"));
    String stats = Run.output("stats", file, "--json");
    assertTrue(
        stats.contains("\"minimum\": 18446744073709551613, \"maximum\": 18446744073709551615"),
        stats);
    assertTrue(stats.contains("\"deviation\": 1.0}"), stats);
    assertTrue(
        stats.contains("\"minimum\": -9223372036854775808, \"maximum\": 9223372036854775807"),
        stats);
  }

  @Test
  void stringsOfNoLengthAreDigestedAsInNumpy() throws IOException {
    Path file =
        Samples.file(
            folder,
            "a: !array {source: 0, datatype: [ucs4, 0], byteorder: big, shape: [2]}",
            new byte[0]);
    assertEquals("[\"\", \"\"]\n", Run.output("get", file, "/a", "--json"));
    assertTrue(
        Run.output("arrays", file, "--json", "--sha256")
            .contains("\"ucs4[1]\", \"sha256\": \"af5570f5a1810b7a"));
  }

  @Test
  void recordsAreShownByField() throws IOException {
    Path file =
        Samples.file(
            folder,
            """
            t: !array
              datatype: [{name: s, datatype: [ucs4, 2]}, {name: v, datatype: float32, shape: [2]}]
              data: [[é, [1.0, .nan]], [ab, [3.0, 2.0]]]
            """);
    assertEquals("{s: \"é\", v: [1.0, nan]}\n", Run.output("get", file, "/t", "--slice", 0));
    assertEquals(
        "{\"s\": \"é\", \"v\": [1.0, \"NaN\"]}\n",
        Run.output("get", file, "/t", "--slice", 0, "--json"));
    assertEquals(
        List.of("/t[s] ucs4[2] 2 0 0 - - - -", "/t[v] float32 4 0 1 1.0 3.0 2.0 0.816496581"),
        Run.output("stats", file).replaceAll(" +", " ").lines().skip(1).toList());
  }

  @Test
  void largeArraysGiveTheSameStatisticsSideBySide() throws IOException {
    byte[] block = new byte[9 << 20];
    for (int i = 0; i < block.length; i++) {
      block[i] = (byte) i;
    }
    String array = ": !array {source: 0, byteorder: big, shape: [" + block.length + "], datatype: ";
    Path file =
        Samples.file(folder, "a" + array + "uint8}\nb" + array + "int8, mask: -128}", block);
    String stats = Run.output("stats", file, "--threads", 2);
    assertEquals(stats, Run.output("stats", file, "--threads", 1));
    List<String> rows = stats.replaceAll(" +", " ").lines().toList();
    assertEquals("/a uint8 9437184 0 0 0 255 127.5 73.9002706", rows.get(1));
    assertTrue(rows.get(2).matches("/b int8 9437184 36864 0 -127 127 \\S+ 73.6115933"), stats);
  }

  @Test
  void convertWritesTheOnlyArrayAndReplacesOnlyByForce() throws IOException {
    Path file = Samples.file(folder, MASKED);
    Path npy = Files.writeString(folder.resolve("a.npy"), "old");
    Run.of("convert", file, npy, "--fill", 98).failed(1, "--force");
    assertEquals("old", Files.readString(npy));
    assertEquals("", Run.output("convert", file, npy, "--fill", 98, "--slice", "1:", "--force"));
    assertEquals(
        "\223NUMPY\1\0v\0%-117s\nbc"
            .formatted("{'descr': '|u1', 'fortran_order': False, 'shape': (2,), }"),
        Files.readString(npy, StandardCharsets.ISO_8859_1));
  }

  @Test
  void convertListsSeveralArraysAndLeavesNothingOnFailure() throws IOException {
    Path file =
        Samples.file(
            folder,
            "a: !array [[1]]\nb: !array {source: 0, datatype: int8, byteorder: big, shape: [3, 3]}",
            new byte[2]);
    Run.of("convert", file, folder.resolve("a.npy")).failed(1, "/a, /b; choose one with --select");
    Run.of("convert", file, folder.resolve("a.npy"), "--select", "/b").failed(1, "/b");
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(file), files.toList());
    }
  }
}
