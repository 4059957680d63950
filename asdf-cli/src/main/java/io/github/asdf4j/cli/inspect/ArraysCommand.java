package io.github.asdf4j.cli.inspect;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.cli.values.ArrayJobs;
import io.github.asdf4j.cli.values.ArrayJobs.Outcome;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.internal.remote.Urls;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lists the arrays of files. */
public final class ArraysCommand extends Command {
  private final Argument<List<String>> names =
      syntax.parameters("FILE", true, "ASDF files, or files of any format that convert reads.");
  private final Argument<Boolean> sha256 =
      syntax.flag(
          "--sha256",
          "Add a digest of each array's values, which does not depend on how they are stored.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON for each file.");

  private record Entry(Map<String, Object> json, List<String> cells) {}

  public ArraysCommand() {
    super("arrays", "Lists the arrays, with their types, shapes, sizes and codecs.");
    syntax.examples("arrays halos.asdf", "arrays --json --sha256 *.asdf");
  }

  @Override
  protected void run(Console console) {
    for (String name : expand(names.get())) {
      try {
        if (json.get()) {
          printJson(console, name, list(name, console));
        } else {
          printText(console, name, list(name, console));
        }
      } catch (AsdfException e) {
        if (json.get()) {
          Json.line(console.out(), Json.object("file", Urls.shown(name), "error", e.getMessage()));
        }
        console.fault(e);
      }
      console.out().flush();
    }
  }

  private List<Outcome<Entry>> list(String name, Console console) {
    // Listing alone decodes nothing, unless checksums are to be verified.
    ReadOptions options = readOptions();
    boolean read = sha256.get() || verifiesUnread();
    return ArrayJobs.run(
        location(name),
        read ? options : options.withThreads(1),
        input -> {
          console.noteImport(input);
          return rootOf(input).arraysAndMasks();
        },
        array -> describe(array.node(), verifiesUnread()));
  }

  private Entry describe(Node node, boolean verify) {
    NdArray array = node.asArray();
    Map<String, Object> object =
        Json.object("shape", array.shape(), "datatype", ArrayBytes.digestedType(array).toString());
    List<String> cells = new ArrayList<>(json.get() ? List.of() : Describe.arrayCells(node));
    if (sha256.get()) {
      String digest = ArrayBytes.sha256(array);
      object.put("sha256", digest);
      cells.add(digest);
    } else if (verify) {
      ArrayBytes.forEachBatch(array.unmasked(), unused -> {});
    }
    return new Entry(object, cells);
  }

  private static void printJson(Console console, String name, List<Outcome<Entry>> outcomes) {
    Map<String, Object> arrays = new LinkedHashMap<>();
    for (Outcome<Entry> outcome : outcomes) {
      if (arrays.put(outcome.array().pointer(), outcome.get().json) != null) {
        throw outcome.array().mismatch("two arrays have this pointer");
      }
    }
    Json.line(console.out(), Json.object("file", Urls.shown(name), "arrays", arrays));
  }

  private void printText(Console console, String name, List<Outcome<Entry>> outcomes) {
    boolean several = !names.get().equals(List.of(name));
    Listing table = new Listing(sha256.get() ? "lllrrll" : "lllrrl");
    List<AsdfException> faults = new ArrayList<>();
    for (Outcome<Entry> outcome : outcomes) {
      try {
        List<String> cells = new ArrayList<>(outcome.get().cells);
        cells.add(0, (several ? "  " : "") + outcome.array().pointer());
        table.add(cells);
      } catch (AsdfException e) {
        faults.add(e);
      }
    }
    if (several) {
      console.out().line(Text.safe(Urls.shown(name)) + ":");
    }
    table.print(console.out());
    faults.forEach(console::fault);
    if (outcomes.isEmpty()) {
      console.note(name + ": there are no arrays");
    }
  }
}
