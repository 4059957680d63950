package io.github.asdf4j.spark;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Table;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The table at a pointer in each file, or each file's only table, with its values as stored. */
record StoredTables(@Nullable String pointer) implements TableKind {
  @Override
  public OpenTable open(Unit unit, Configuration hadoop, ReadOptions options) {
    AsdfFile file = Asdf.open(unit.file(hadoop), options);
    return OpenTable.of(() -> find(file), file::blocks, file::close);
  }

  private Table find(AsdfFile file) {
    Node tree = file.tree();
    if (pointer != null) {
      return Table.of(
          tree.at(pointer.isEmpty() || pointer.startsWith("/") ? pointer : "/" + pointer));
    }
    Map<String, Table> tables = Table.in(tree);
    if (tables.isEmpty()) {
      // The search passes over damaged arrays, and damage is the better explanation.
      file.arrays();
      throw new MismatchException("there is no table in this file");
    } else if (tables.size() > 1) {
      throw new MismatchException(
          "there are several tables; set the option 'table' to one of "
              + String.join(", ", tables.keySet()));
    }
    return tables.values().iterator().next();
  }
}
