package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.cli.values.TableJson;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.interop.Python;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares our tables, and what pyarrow, DuckDB and astropy read of our exports, with astropy. */
class TablePeersTest {
  @TempDir Path folder;
  private int count;

  @Test
  void tablesAndTheirExportsHoldWhatAstropyReads() throws IOException, InterruptedException {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    Path made = folder.resolve("made.asdf");
    Python.run("make_tables.py", made);
    Map<String, Object> index = new LinkedHashMap<>();
    index.put(made.toString(), tablesOf(made, true));
    try (Stream<Path> files = Files.walk(Path.of(System.getenv("ASDF_CORPUS"), "real"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".asdf")).sorted().toList()) {
        index.put(file.toString(), tablesOf(file, file.getParent().endsWith("made-astropy")));
      }
    }
    new ObjectMapper().writeValue(folder.resolve("index.json").toFile(), index);
    Python.run("check_tables.py", folder);
  }

  private Map<String, Object> tablesOf(Path source, boolean export) throws IOException {
    Map<String, Object> tables = new LinkedHashMap<>();
    try (AsdfFile file = Asdf.open(source)) {
      for (Map.Entry<String, Table> entry : Table.in(file.tree()).entrySet()) {
        if (entry.getKey().isEmpty()) {
          continue;
        }
        String stem = "table" + count++;
        try (OutputStream stream = Files.newOutputStream(folder.resolve(stem + ".json"))) {
          Output out = new Output(stream);
          Table table = entry.getValue();
          TableJson.print(out, table.slice(0, 0), table.batches(), entry.getKey());
          out.flush();
        }
        tables.put(
            entry.getKey(),
            Map.of("stem", stem, "exported", export, "columns", facts(entry.getValue())));
        for (String extension :
            export ? List.of(".parquet", ".fits", ".asdf") : List.<String>of()) {
          // Naming the columns makes an ASDF output a new table, and not a copy of the node.
          Run run =
              Run.of(
                  "convert",
                  source,
                  folder.resolve(stem + extension),
                  "--select=" + entry.getKey(),
                  "--accept-loss=" + extension.equals(".fits"),
                  "--columns="
                      + String.join(
                          ",", entry.getValue().columns().stream().map(Column::name).toList()));
          assertEquals(0, run.status(), run.err());
        }
      }
    }
    return tables;
  }

  private static List<Object> facts(Table table) {
    List<Object> facts = new ArrayList<>();
    for (Column column : table.columns()) {
      facts.add(
          Json.object(
              "name", column.name(),
              "datatype", column.values().datatype().toString(),
              "unit", column.unit().orElse(null),
              "description", column.description().orElse(null),
              "scale", column.timeScale().orElse(null)));
    }
    return facts;
  }
}
