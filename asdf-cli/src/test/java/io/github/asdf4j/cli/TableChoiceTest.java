package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableChoiceTest {
  private static Node table(String name, Map<String, Node> meta) {
    Map<String, ?> column = Map.of("name", name, "data", NdArray.of(new long[] {7}));
    return Node.of(Map.of("columns", List.of(column), "meta", meta))
        .withTag("tag:stsci.edu:asdf/table/table-1.2.0");
  }

  @Test
  void aTableInMetadataIsTakenOnlyByName(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("in.asdf");
    Path csv = folder.resolve("out.csv");
    Asdf.write(
        Node.of(Map.of("catalog", table("id", Map.of("bands", table("band", Map.of()))))), file);
    Run.of("convert", file, csv);
    assertEquals("\"id\"\n7\n", Files.readString(csv));
    Run.of("convert", file, csv, "--force", "--select", "/catalog/meta/bands");
    assertEquals("\"band\"\n7\n", Files.readString(csv));
  }
}
