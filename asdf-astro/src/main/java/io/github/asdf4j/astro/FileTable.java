package io.github.asdf4j.astro;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.spi.Location;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table at a pointer in an ASDF file or, without one, the file's only table. */
record FileTable(Location file, @Nullable String pointer, ReadOptions options)
    implements Scan.Source {
  /** The tables of some files, and of the ASDF files in some folders. */
  static List<FileTable> of(List<Location> places, @Nullable String pointer, ReadOptions options) {
    return places.stream()
        .flatMap(place -> files(place).stream())
        .map(file -> new FileTable(file, pointer, options))
        .toList();
  }

  private static List<Location> files(Location place) {
    if (!place.isFolder()) {
      return List.of(place);
    }
    List<Location> files =
        place.list().stream()
            .filter(entry -> entry.fileName().toLowerCase(Locale.ROOT).matches("[^.].*\\.asdf"))
            .toList();
    if (files.isEmpty()) {
      throw new MismatchException(place + ": there is no .asdf file in this folder");
    }
    return files;
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public Scan.Opened open() {
    AsdfFile open = Asdf.open(file, options);
    try {
      Table table = pointer == null ? only(open) : Table.of(open.tree().at(pointer));
      return new Scan.Opened(table, open.tree(), open::close);
    } catch (RuntimeException e) {
      open.close();
      throw e instanceof AsdfException failure ? failure.inFile(name()) : e;
    }
  }

  private static Table only(AsdfFile file) {
    Map<String, Table> tables = Table.in(file.tree());
    if (tables.isEmpty()) {
      // The search passes over damaged arrays, and damage is the better explanation.
      file.arrays();
      throw new MismatchException("there is no table in this file");
    } else if (tables.size() > 1) {
      throw new MismatchException(
          "there are several tables; choose the 'table' from "
              + String.join(", ", tables.keySet()));
    }
    return tables.values().iterator().next();
  }
}
