package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.tree.Pointers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the one table that a selection means. */
public final class TableChoice {
  private static final int MAX_NAMED = 3;
  public static final String NPZ = "; .npz takes them as they are";

  private final Located root;
  private final List<Located> selected;
  private final List<String> pointers;

  public TableChoice(Located root, List<Located> selected) {
    this.root = root;
    this.selected = selected;
    this.pointers = selected.stream().map(Located::pointer).toList();
  }

  /**
   * The tables at or below the selected nodes, by pointer. A table named exactly wins, and one in
   * the metadata of another does not count.
   */
  public Map<String, Table> candidates() {
    Map<String, Table> found = new LinkedHashMap<>();
    Map<String, Table> all = Table.in(root.node());
    all = all.isEmpty() ? importedVectors() : all;
    for (Located at : selected) {
      Table named = at.pointer().isEmpty() ? null : all.get(at.pointer());
      if (named != null) {
        found.put(at.pointer(), named);
        continue;
      }
      all.forEach(
          (pointer, table) -> {
            if ((pointer + "/").startsWith(at.pointer() + "/")) {
              found.put(pointer, table);
            }
          });
    }
    Set<String> metadata =
        found.keySet().stream()
            .flatMap(table -> Stream.of(table + "/meta", beside(table)))
            .collect(Collectors.toSet());
    // A table's own meta passes for a table when it holds arrays of one length.
    found
        .keySet()
        .removeIf(
            table ->
                !pointers.contains(table)
                    && (liesIn(table, metadata)
                        || (table.endsWith("/data/meta") && metadata.contains(table))));
    return found;
  }

  /** An import of nothing but equally long arrays is a table, even if none has a single axis. */
  private Map<String, Table> importedVectors() {
    try {
      Map<String, Node> top = root.node().asMap();
      Node data = top.get("data");
      return top.size() == 1 && data != null && !data.isArray()
          ? Map.of("/data", Table.of(data))
          : Map.of();
    } catch (MismatchException e) {
      return Map.of();
    }
  }

  private static boolean liesIn(String pointer, Set<String> holders) {
    for (int end = pointer.lastIndexOf('/'); end > 0; end = pointer.lastIndexOf('/', end - 1)) {
      if (holders.contains(pointer.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  /** The place beside a table from which its metadata may come. */
  private static String beside(String table) {
    String parent = table.substring(0, Math.max(0, table.lastIndexOf('/')));
    return parent + (parent.equals("/roman") ? "/meta" : "/header");
  }

  /** Where the table and its metadata are in the input. */
  public List<String> pointers() {
    Map<String, Table> found = candidates();
    if (found.size() == 1 && selected.size() == 1) {
      String pointer = found.keySet().iterator().next();
      String header = beside(pointer);
      Node metadata = found.values().iterator().next().metadata();
      boolean taken =
          root.node()
              .find(header)
              .filter(metadata.find(header).orElse(metadata)::equals)
              .isPresent();
      return taken ? List.of(pointer, header) : List.of(pointer);
    }
    List<Located> arrays = selected.get(0).dataArrays();
    return arrays.size() == 1 && pointers.contains("")
        ? List.of(arrays.get(0).pointer())
        : pointers;
  }

  public Table table() {
    Map<String, Table> found = candidates();
    if (found.size() > 1) {
      throw Conversion.ambiguous(root, "tables", found.keySet());
    } else if (found.size() == 1 && selected.size() == 1) {
      return found.values().iterator().next();
    } else if (selected.stream().allMatch(at -> at.node().isArray())) {
      return ofArrays(selected);
    } else if (selected.size() > 1) {
      throw new IllegalArgumentException("select one table, or arrays to be its columns");
    }
    List<Located> arrays = selected.get(0).dataArrays();
    if (arrays.size() == 1 && pointers.contains("")) {
      return ofArrays(arrays);
    }
    try {
      return Table.of(selected.get(0).node());
    } catch (MismatchException e) {
      throw selected
          .get(0)
          .mismatch(
              unequalArrays(selected.get(0)).map(cause -> cause + NPZ).orElse(e.getMessage())
                  + "; --select a table, or arrays to be its columns");
    }
  }

  /** Whether the selection neither holds a table nor makes one. */
  public boolean isAbsent() {
    if (!candidates().isEmpty()) {
      return false;
    }
    try {
      table();
      return false;
    } catch (MismatchException | IllegalArgumentException e) {
      return true;
    }
  }

  /** Says which arrays differ in length, in the first mapping at or below a node that has such. */
  public static Optional<String> unequalArrays(Located top) {
    Map<String, List<Located>> byHolder = new LinkedHashMap<>();
    for (Located array : top.dataArrays()) {
      String holder = array.pointer().replaceFirst("(/[^/]*)(/value)?$", "");
      byHolder.computeIfAbsent(holder, absent -> new ArrayList<>()).add(array);
    }
    try {
      return byHolder.values().stream().flatMap(arrays -> unequal(arrays).stream()).findFirst();
    } catch (DamagedFileException | UnsupportedFeatureException unreadable) {
      // This only adds to another message, and the user may not want that array.
      return Optional.empty();
    }
  }

  private static Optional<String> unequal(List<Located> arrays) {
    Map<Long, List<String>> byLength = new LinkedHashMap<>();
    for (Located at : arrays) {
      long[] shape = at.node().asArray().shape();
      if (shape.length > 0) {
        byLength.computeIfAbsent(shape[0], absent -> new ArrayList<>()).add(at.pointer());
      }
    }
    if (byLength.size() < 2) {
      return Optional.empty();
    }
    List<String> lengths = new ArrayList<>();
    byLength.forEach(
        (rows, names) ->
            lengths.add(rows + (rows == 1 ? " row (" : " rows (") + some(names) + ")"));
    return Optional.of("the arrays differ in length: " + some(lengths));
  }

  private static String some(List<String> all) {
    int most = all.size() > MAX_NAMED + 1 ? MAX_NAMED : all.size();
    return String.join(", ", all.subList(0, most))
        + (most < all.size() ? " and " + (all.size() - most) + " more" : "");
  }

  private static Table ofArrays(List<Located> arrays) {
    if (arrays.size() == 1
        && arrays.get(0).node().asArray().datatype().kind() == Datatype.Kind.RECORD) {
      return Table.of(arrays.get(0).node());
    }
    Optional<String> unequal = unequal(arrays);
    if (unequal.isPresent()) {
      throw Faults.at(new MismatchException(unequal.get() + NPZ), arrays.get(0).file());
    }
    List<Column> columns = new ArrayList<>();
    for (Located at : arrays) {
      List<String> steps = Pointers.split(at.pointer());
      try {
        columns.add(Column.of(steps.get(steps.size() - 1), at.node().asArray()));
      } catch (IllegalArgumentException e) {
        throw at.mismatch(String.valueOf(e.getMessage()));
      }
    }
    return Table.of(columns, Node.of(Map.of()));
  }
}
