package io.github.asdf4j.astro;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanSplitTest {
  private static final int ROWS = 100;

  @TempDir Path folder;

  private static Map<String, NdArray> table(long first) {
    return Map.of("id", NdArray.of(LongStream.range(first, first + ROWS).toArray()));
  }

  private Scan files(int count, boolean verify) {
    for (int i = 0; i < count; i++) {
      Asdf.write(Node.of(Map.of("data", table((long) i * ROWS))), folder.resolve(i + ".asdf"));
    }
    return Scan.ofFiles(
        List.of(Location.of(folder)), null, ReadOptions.defaults().withVerify(verify));
  }

  private static List<Long> ids(List<Scan> scans) {
    List<Long> ids = new ArrayList<>();
    for (Scan scan : scans) {
      scan.forEach(
          batch -> LongStream.of(batch.column("id").values().readLongs()).forEach(ids::add));
    }
    return ids;
  }

  private static List<Integer> sizes(List<Scan> parts) {
    return parts.stream().map(part -> ids(List.of(part)).size()).toList();
  }

  @ParameterizedTest
  @CsvSource({"1,false", "1,true", "3,false", "3,true", "8,false"})
  void partsInTurnHaveTheRowsOfTheWhole(int files, boolean verify) {
    Scan whole = files(files, verify);
    long rows = (long) files * ROWS;
    for (int parts : new int[] {1, 2, 3, 7, 130}) {
      assertEquals(LongStream.range(0, rows).boxed().toList(), ids(whole.split(parts)));
      assertEquals(
          LongStream.range(13, Math.min(rows, 250)).filter(id -> id % 3 == 0).boxed().toList(),
          ids(whole.slice(13, 250).where("id % 3 = 0").split(parts)));
    }
  }

  @Test
  void aBlockWithAnMd5IsInOnePart() {
    assertEquals(List.of(25, 25, 25, 25), sizes(files(1, false).split(4)));
    assertEquals(List.of(100, 0, 0, 0), sizes(files(1, true).split(4)));
    assertEquals(List.of(200, 100), sizes(files(3, true).split(2)));
  }

  @Test
  void aPartOpensOnlyItsOwnFiles() throws IOException {
    List<Scan> parts = files(4, true).split(2);
    Files.delete(folder.resolve("0.asdf"));
    assertEquals(LongStream.range(200, 400).boxed().toList(), ids(parts.subList(1, 2)));
  }

  @Test
  void aPartIsNotSlicedAndDoesNotClaimTheRowsOfTheWhole() {
    Scan part = files(1, false).split(2).get(1);
    assertThrows(IllegalStateException.class, () -> part.slice(0, 1));
    assertTrue(part.rows().isEmpty());
  }

  @Test
  void aFileWithSeveralTablesNeedsAPointer() {
    Path path = folder.resolve("two.asdf");
    Asdf.write(Node.of(Map.of("a", table(0), "b", table(500))), path);
    String message =
        assertThrows(MismatchException.class, Scan.ofFiles(List.of(path))::schema).getMessage();
    assertTrue(message.contains("two.asdf") && message.contains("/b"), message);
    Scan second = Scan.ofFiles(List.of(Location.of(path)), "/b", ReadOptions.defaults());
    assertEquals(500, ids(List.of(second)).get(0));
  }
}
