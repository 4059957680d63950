package io.github.asdf4j.cli;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.cli.Syntax.Argument;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.text.Text;
import io.github.asdf4j.convert.internal.text.Values;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.tree.TreeJson;
import io.github.asdf4j.convert.internal.tree.TreeYaml;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.convert.internal.values.ArrayPrinter;
import io.github.asdf4j.convert.internal.values.ArrayView;
import java.util.List;

/** Prints values. */
final class GetCommand extends Command {
  private final Argument<String> name = syntax.parameter("FILE", "An ASDF file.");
  private final Argument<List<String>> pointers =
      syntax.parameters(
          "POINTER", false, "What to print, such as /header/SimName. Default: the whole tree.");
  private final Argument<Boolean> json =
      syntax.flag(
          "--json",
          "Print one line of JSON for each pointer, with the values of every array below it.");
  private final Argument<Boolean> raw =
      syntax.flag("--raw", "Write the bytes of arrays, in C order and little-endian.");
  private final ViewOptions viewOptions = new ViewOptions(syntax);

  GetCommand() {
    super("get", "Prints values: scalars, parts of the tree, and arrays.");
    syntax.describe("A masked value is printed as missing, or as null in JSON.");
    syntax.examples(
        "get halos.asdf /header/SimName",
        "get halos.asdf /header --json",
        "get image.asdf /roman/data --slice 10:14,20:24",
        "get image.asdf /roman/data --raw > pixels.bin");
  }

  @Override
  void run(Console console) {
    ArrayView view = viewOptions.view();
    if (raw.get() && json.get()) {
      throw new IllegalArgumentException("give --raw or --json, not both");
    } else if (raw.get() && console.isTerminal()) {
      throw new IllegalArgumentException("--raw writes binary data; send it to a file or a pipe");
    }
    try (AsdfFile file = open(name.get())) {
      // Every pointer is checked first, so that a script never takes one value for another.
      List<Located> nodes = locate(name.get(), file, pointers.get());
      for (Located at : nodes) {
        check(at, view);
      }
      for (Located at : nodes) {
        print(console.out(), at, view);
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
    return raw.get() ? view.withoutMask(at) : view.of(at);
  }

  private void print(Output out, Located at, ArrayView view) {
    if (raw.get()) {
      ArrayBytes.forEachBatch(array(at, view), out::write);
    } else if (json.get()) {
      TreeJson.print(out, at, view);
    } else if (at.node().isArray()) {
      ArrayPrinter.text(out, array(at, view), at.place());
    } else if (at.isValue()) {
      out.line(Text.safeLines(Values.spell(at.value())));
    } else {
      TreeYaml.print(out, at);
    }
  }
}
