package io.github.asdf4j.cli.values;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.cli.inspect.TableRows;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.cli.shell.ViewOptions;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.convert.internal.values.ArrayPrinter;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.convert.internal.values.TreeJson;
import io.github.asdf4j.internal.text.Spelling;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;

/** Prints values. */
public final class GetCommand extends Command {
  private final Argument<String> name =
      syntax.parameter(
          "FILE", ANY_INPUT + " A folder of tables, or of Abacus files, is read as one table.");
  private final Argument<List<String>> pointers =
      syntax.parameters(
          "POINTER",
          false,
          "What to print, such as /header/SimName. Default: the whole tree, or the file's only table with --columns, --where or --slice.");
  private final Argument<Boolean> json =
      syntax.flag(
          "--json",
          "Print one line of JSON for each pointer, with the values of every array below it.");
  private final Argument<Boolean> raw =
      syntax.flag("--raw", "Write the bytes of arrays, in C order and little-endian.");
  private final TableOptions tables = new TableOptions(syntax);
  private final ViewOptions viewOptions = new ViewOptions(syntax);

  public GetCommand() {
    super("get", "Prints values: scalars, parts of the tree, arrays and tables.");
    syntax.describe("A masked value is printed as missing, or as null in JSON.");
    syntax.examples(
        "get halos.asdf /header/SimName",
        "get halos.asdf /header --json",
        "get halos.asdf /data --columns id,N,x_com --slice :10",
        "get halos.asdf --columns id,N --where 'N > 1000'",
        "get SIM/halos/z0.500 --columns N,x_L2com --slice :10",
        "get image.asdf /roman/data --slice 10:14,20:24",
        "get image.asdf /roman/data --raw > pixels.bin");
  }

  @Override
  protected void run(Console console) {
    ArrayView view = viewOptions.view();
    if (raw.get() && json.get()) {
      throw new IllegalArgumentException("give --raw or --json, not both");
    } else if (raw.get() && tables.areGiven()) {
      throw new IllegalArgumentException("give --raw or " + tables.given() + ", not both");
    } else if (raw.get() && console.isTerminal()) {
      throw new IllegalArgumentException("--raw writes binary data; send it to a file or a pipe");
    }
    Location place = location(name.get());
    if (TableSource.isFolderOfFiles(place)) {
      if (raw.get()) {
        throw new IllegalArgumentException("--raw needs a file and an array, not a folder");
      }
      tables.withFolder(
          place,
          pointers.get(),
          readOptions(),
          view,
          console::note,
          rows -> print(console.out(), rows));
      return;
    }
    try (Import input = read(name.get(), console)) {
      // Every pointer is checked first, so that a script never takes one value for another.
      List<Located> nodes = locate(rootOf(input), pointers.get());
      List<Runnable> printers = new ArrayList<>();
      List<Located> withValues = new ArrayList<>();
      Output out = console.out();
      for (Located at : nodes) {
        if (isTable(at.node(), input.tree(), view)) {
          ChosenRows rows = tables.choose(rootOf(input), at, view);
          printers.add(() -> print(out, rows));
          withValues.add(at);
        } else {
          check(at, view);
          printers.add(() -> print(out, at, view));
          if (json.get() || at.node().isArray()) {
            withValues.add(at);
          }
        }
      }
      printers.forEach(Runnable::run);
      TableOptions.storedNote(rootOf(input), withValues).ifPresent(console::note);
    }
  }

  private boolean isTable(Node node, Node tree, ArrayView view) {
    if (tables.areGiven()) {
      return true;
    } else if (raw.get()) {
      return false;
    } else if (node.isArray()) {
      NdArray array = node.asArray();
      return !json.get()
          && array.datatype().kind() == Datatype.Kind.RECORD
          && array.shape().length == 1
          && (view.slice() == null || array.slice(view.slice()).shape().length == 1);
    } else if (!(node instanceof MappingNode) || view.slice() != null) {
      return node instanceof MappingNode;
    }
    // Printing a mapping's columns alone would hide its other entries.
    return !json.get()
        && TableRows.in(tree).containsKey(node)
        && (node.tag().isPresent() || Table.of(node).metadata().asMap().isEmpty());
  }

  private void print(Output out, ChosenRows rows) {
    try (rows) {
      if (json.get()) {
        TableJson.print(out, rows.schema(), rows, rows.place());
      } else {
        TablePrinter.print(out, rows);
      }
    }
  }

  private void check(Located at, ArrayView view) {
    if (at.node().isArray()) {
      array(at, view);
    } else if (raw.get() || view.slice() != null) {
      throw at.mismatch((raw.get() ? "--raw" : "--slice") + " needs an array, and this is not one");
    }
  }

  private NdArray array(Located at, ArrayView view) {
    NdArray array = view.of(at);
    if (raw.get() && array.hasMask()) {
      throw at.mismatch(
          "the array has a mask, which raw bytes cannot hold; " + ArrayView.MASK_REMEDY);
    }
    return array;
  }

  private void print(Output out, Located at, ArrayView view) {
    if (raw.get()) {
      ArrayBytes.forEachBatch(array(at, view), out::write);
    } else if (json.get()) {
      TreeJson.print(out, at, view);
    } else if (at.node().isArray()) {
      ArrayPrinter.text(out, array(at, view), at.place());
    } else if (at.isValue()) {
      out.line(Text.safeLines(Spelling.spell(at.value())));
    } else {
      TreeYaml.print(out, at);
    }
  }
}
