package io.github.asdf4j.cli.values;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.StreamSupport;

/**
 * The rows and columns of a table that the options ask for, as batches. Every mistake in the options
 * is refused when it is made. Masks are filled or dropped last, so a condition sees them.
 */
final class ChosenRows implements Iterable<Table>, AutoCloseable {
  private final Located at;
  private final Scan scan;
  private final ArrayView masks;
  private final Table schema;

  /** The root stands for the file's only table. */
  ChosenRows(Located root, Located named, ArrayView view, UnaryOperator<Scan> narrow) {
    Map<String, Table> tables = Table.in(root.node());
    at = named.pointer().isEmpty() ? only(root, List.copyOf(tables.keySet())) : named;
    // Only a table that is found in the whole tree has the header beside it.
    Table table = tables.containsKey(at.pointer()) ? tables.get(at.pointer()) : tableAt(at);
    masks = new ArrayView(null, view.fill(), view.unmasked());
    try {
      scan = narrow.apply((view.slice() == null ? table : table.slice(view.slice())).scan()).unrounded();
    } catch (MismatchException e) {
      throw e.at(at.place());
    }
    schema = masks.of(scan.schema(), at.file());
  }

  private static Located only(Located root, List<String> pointers) {
    List<String> outer =
        pointers.stream()
            .filter(one -> pointers.stream().noneMatch(other -> describes(one, other)))
            .toList();
    if (outer.size() > 1) {
      throw root.mismatch(
          "there are " + outer.size() + " tables; name a table, such as " + String.join(" or ", outer.subList(0, Math.min(outer.size(), 5))));
    }
    return outer.isEmpty() ? root : root.at(outer.get(0));
  }

  private static boolean describes(String pointer, String table) {
    String parent = table.substring(0, Math.max(0, table.lastIndexOf('/')));
    return pointer.startsWith(table + "/meta/")
        || pointer.startsWith(parent + (parent.equals("/roman") ? "/meta/" : "/header/"));
  }

  private static Table tableAt(Located at) {
    try {
      return Table.of(at.node());
    } catch (MismatchException e) {
      throw Table.in(at.node()).keySet().stream()
          .filter(below -> !below.isEmpty())
          .findFirst()
          .map(below -> at.mismatch(e.getMessage() + "; name a table, such as " + at.pointer() + below))
          .orElseGet(() -> e.at(at.place()));
    }
  }

  String pointer() {
    return at.pointer();
  }

  String place() {
    return at.place();
  }

  Table schema() {
    return schema;
  }

  @Override
  public Iterator<Table> iterator() {
    return StreamSupport.stream(scan.spliterator(), false)
        .map(batch -> masks.of(batch, at.file()))
        .iterator();
  }

  @Override
  public void close() {
    scan.close();
  }
}
