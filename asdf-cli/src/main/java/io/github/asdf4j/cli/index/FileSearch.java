package io.github.asdf4j.cli.index;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Finds the files below some paths that may be or hold ASDF. */
final class FileSearch {
  private static final Pattern CANDIDATE = Pattern.compile("(?is).*\\.(asdf|fits|fit|fts)");

  /** A file, and whether the user named it rather than its folder. */
  record Found(Location location, boolean isNamed) {}

  private final Map<String, Found> found = new LinkedHashMap<>();
  private final Set<String> entered = new HashSet<>();
  private final Consumer<AsdfException> faults;

  private FileSearch(Consumer<AsdfException> faults) {
    this.faults = faults;
  }

  /** Each file once, in name order. A folder that cannot be listed stops no other. */
  static List<Found> below(List<Location> paths, Consumer<AsdfException> faults) {
    FileSearch search = new FileSearch(faults);
    paths.forEach(path -> search.visit(path, true));
    return search.found.values().stream()
        .sorted(Comparator.comparing(file -> file.location().name()))
        .toList();
  }

  private void visit(Location location, boolean isNamed) {
    try {
      if (location.isFolder()) {
        enter(location);
      } else if (isNamed || CANDIDATE.matcher(location.fileName()).matches()) {
        found.putIfAbsent(
            location
                .path()
                .map(path -> path.toAbsolutePath().normalize().toString())
                .orElse(location.name()),
            new Found(location, isNamed));
      }
    } catch (AsdfException e) {
      faults.accept(e);
    }
  }

  private void enter(Location folder) {
    // A link may lead back to a folder that holds it.
    String identity = folder.path().map(FileSearch::real).orElse(folder.name());
    if (entered.add(identity)) {
      try {
        folder.list().stream()
            .filter(entry -> !entry.fileName().startsWith("."))
            .forEach(entry -> visit(entry, false));
      } finally {
        entered.remove(identity);
      }
    }
  }

  private static String real(Path folder) {
    try {
      return folder.toRealPath().toString();
    } catch (IOException e) {
      throw new AsdfIoException(folder.toString(), e);
    }
  }
}
