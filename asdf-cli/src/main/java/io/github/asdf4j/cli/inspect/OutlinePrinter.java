package io.github.asdf4j.cli.inspect;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.cli.inspect.Outline.Row;
import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.internal.text.Faults;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Draws an outline as a tree, with the arrays of each collection in aligned columns. */
final class OutlinePrinter {
  private static final int MAX_KEY_WIDTH = 48;
  private static final int MAX_TITLE_WIDTH = 80;

  private final Output out;
  private final Map<Node, String> titles;
  private final Map<Node, Long> tableRows;
  private final Consumer<AsdfException> faults;

  OutlinePrinter(
      Output out,
      Map<Node, String> titles,
      Map<Node, Long> tableRows,
      Consumer<AsdfException> faults) {
    this.out = out;
    this.titles = titles;
    this.tableRows = tableRows;
    this.faults = faults;
  }

  void print(Row root) {
    out.line(lines(List.of(root)).get(0));
    printBelow(root, "");
  }

  private void printBelow(Row parent, String indent) {
    List<String> lines = lines(parent.children);
    for (int i = 0; i < lines.size(); i++) {
      boolean last = i == lines.size() - 1 && parent.omitted == 0;
      out.line(indent + (last ? "└─ " : "├─ ") + lines.get(i));
      printBelow(parent.children.get(i), indent + (last ? "   " : "│  "));
    }
    if (parent.omitted > 0) {
      out.line(indent + "└─ … " + parent.omitted + " more");
    }
    if (parent.at.node().isArray()) {
      printFields(parent.at.node(), indent);
    }
  }

  private List<String> lines(List<Row> siblings) {
    Listing table = new Listing("lllrrll");
    for (Row row : siblings) {
      List<String> cells = new ArrayList<>();
      cells.add(label(row, siblings.size()));
      cells.addAll(details(row));
      table.add(cells);
    }
    List<String> lines = new ArrayList<>(table.lines());
    for (int i = 0; i < lines.size(); i++) {
      Row row = siblings.get(i);
      String title = titles.get(row.wrapper == null ? row.at.node() : row.wrapper);
      if (title != null) {
        lines.set(i, lines.get(i) + "  # " + Text.safe(Text.shorten(title, MAX_TITLE_WIDTH)));
      }
    }
    return lines;
  }

  private static String label(Row row, int siblings) {
    if (row.key.isEmpty()) {
      return row.at.pointer().isEmpty() ? "/" : "\"\"";
    }
    String key = row.key.startsWith("/") ? row.key : Text.shorten(row.key, MAX_KEY_WIDTH);
    String name = scalarOf(row.wrapper, "name");
    // The names of a table's columns line up, although their indices differ in length.
    int widest = Integer.toString(siblings - 1).length() + "/data".length();
    return name.isEmpty() ? key : key + " ".repeat(Math.max(0, widest - key.length()) + 2) + name;
  }

  private List<String> details(Row row) {
    Node node = row.at.node();
    if (row.sameAs != null) {
      return List.of("same as " + (row.sameAs.isEmpty() ? "/" : row.sameAs));
    } else if (tableRows.containsKey(node) && !node.isArray()) {
      String size = "table of " + Describe.count(tableRows.get(node), "row");
      return List.of(Describe.join(size, Describe.tag(node)));
    } else if (!row.children.isEmpty()) {
      return List.of(Describe.join(Describe.size(node), Describe.tag(node)));
    } else if (!node.isArray()) {
      return List.of(Describe.node(node));
    }
    try {
      List<String> cells = new ArrayList<>(Describe.arrayCells(node));
      if (tableRows.containsKey(node)) {
        cells.add("table of " + Describe.count(tableRows.get(node), "row"));
        return cells;
      }
      String unit = scalarOf(row.wrapper, "unit");
      cells.add(
          !unit.isEmpty() ? "unit: " + unit : row.wrapper == null ? "" : Describe.tag(row.wrapper));
      return cells;
    } catch (AsdfException e) {
      faults.accept(e);
      return List.of("faulty array: " + Faults.at(e, row.at.file(), row.at.pointer()).reason());
    }
  }

  private static String scalarOf(@Nullable Node mapping, String key) {
    if (mapping != null && mapping.find("/" + key).orElse(mapping) instanceof ScalarNode scalar) {
      return Text.shorten(scalar.text(), MAX_KEY_WIDTH);
    }
    return "";
  }

  private void printFields(Node array, String indent) {
    Listing table = new Listing("lll");
    try {
      addFields(table, "", array.asArray().datatype());
    } catch (AsdfException e) {
      faults.accept(e);
    }
    for (String line : table.lines()) {
      out.line(indent + "   " + line);
    }
  }

  private static void addFields(Listing table, String prefix, Datatype datatype) {
    for (Datatype.Field field : datatype.fields()) {
      String name = prefix + "." + field.name();
      long[] shape = field.shape();
      table.add(name, field.datatype().toString(), shape.length == 0 ? "" : Arrays.toString(shape));
      addFields(table, name, field.datatype());
    }
  }
}
