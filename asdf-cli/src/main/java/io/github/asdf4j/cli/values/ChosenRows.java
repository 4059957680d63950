package io.github.asdf4j.cli.values;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.format.TableChoice;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.internal.text.Faults;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.StreamSupport;

/**
 * The rows and columns of a table that the options ask for, as batches. Every mistake in the
 * options is refused when it is made. Masks are filled or dropped last, so a condition sees them.
 */
final class ChosenRows implements Iterable<Table>, AutoCloseable {
  private final String file;
  private final String pointer;
  private final Scan scan;
  private final ArrayView masks;
  private final Table schema;

  ChosenRows(String file, String pointer, Scan narrowed, ArrayView view) {
    this.file = file;
    this.pointer = pointer;
    scan = narrowed.unrounded();
    masks = new ArrayView(null, view.fill(), view.unmasked());
    schema = masks.of(scan.schema(), file);
  }

  /** The root stands for the file's only table. */
  static ChosenRows of(Located root, Located named, ArrayView view, UnaryOperator<Scan> narrow) {
    Map<String, Table> tables = new TableChoice(root, List.of(named)).candidates();
    Located at = named.pointer().isEmpty() ? only(root, List.copyOf(tables.keySet())) : named;
    // Only a table that is found in the whole tree has the header beside it.
    Table table =
        tables.containsKey(at.pointer()) ? tables.get(at.pointer()) : tableAt(at, tables.keySet());
    Scan scan;
    try {
      scan = narrow.apply((view.slice() == null ? table : table.slice(view.slice())).scan());
    } catch (MismatchException e) {
      throw Faults.at(e, at.place());
    }
    return new ChosenRows(at.file(), at.pointer(), scan, view);
  }

  private static Located only(Located root, List<String> pointers) {
    if (pointers.size() > 1) {
      throw root.mismatch(
          "there are "
              + pointers.size()
              + " tables; name a table, such as "
              + String.join(" or ", pointers.subList(0, Math.min(pointers.size(), 5))));
    }
    return pointers.isEmpty() ? root : root.at(pointers.get(0));
  }

  private static Table tableAt(Located at, Set<String> below) {
    try {
      return Table.of(at.node());
    } catch (MismatchException e) {
      if (at.pointer().isEmpty()) {
        throw at.mismatch(
            "the file has no table"
                + TableChoice.unequalArrays(at).map(": "::concat).orElse("")
                + "; to take part of an array, name it and give --slice");
      }
      throw below.isEmpty()
          ? Faults.at(e, at.place())
          : at.mismatch(e.getMessage() + "; name a table, such as " + below.iterator().next());
    }
  }

  String pointer() {
    return pointer;
  }

  String place() {
    return pointer.isEmpty() ? file : file + ": " + pointer;
  }

  Table schema() {
    return schema;
  }

  @Override
  public Iterator<Table> iterator() {
    return StreamSupport.stream(scan.spliterator(), false)
        .map(batch -> masks.of(batch, file))
        .iterator();
  }

  @Override
  public void close() {
    scan.close();
  }
}
