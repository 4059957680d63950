package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** astropy and fastparquet read our Parquet of the corpus's tables as Python asdf reads them. */
class ParquetPeersTest {
  private static final List<String> FOLDERS =
      List.of(
          "real",
          "products",
          "faults/reports",
          "faults/codec-reports",
          "faults/defaults",
          "faults/specifications",
          "faults/libraries");

  @TempDir Path folder;
  private final List<List<String>> index = new ArrayList<>();

  @Test
  void everyTableKeepsItsUnitsAndValues() throws Exception {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    Python.assumePresent();
    for (String name : FOLDERS) {
      try (Stream<Path> files = Files.walk(Path.of(System.getenv("ASDF_CORPUS"), name))) {
        files.filter(path -> path.toString().endsWith(".asdf")).sorted().forEach(this::export);
      }
    }
    new ObjectMapper().writeValue(folder.resolve("index.json").toFile(), index);
    Python.run("parquet_peers.py", folder);
  }

  /** A refusal is listed too, and is a failure if Python reads that table. */
  private void export(Path source) {
    String pointer = "";
    try (AsdfFile file = Asdf.open(source)) {
      for (Map.Entry<String, Table> table : Table.in(file.tree()).entrySet()) {
        pointer = table.getKey();
        String name = index.size() + ".parquet";
        Export.defaults().withAcceptLoss(true).write(table.getValue(), folder.resolve(name));
        index.add(List.of(source.toString(), pointer, name, ""));
      }
    } catch (AsdfException e) {
      index.add(List.of(source.toString(), pointer, "", e.toString()));
    }
  }
}
