package io.github.asdf4j.cli.inspect;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Block;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.shell.SchemaPlaces;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.remote.Urls;
import io.github.asdf4j.schema.Schemas;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Shows a file's structure, and decodes nothing. */
public final class InspectCommand extends Command {
  private final Argument<String> name =
      syntax.parameter("FILE", ANY_INPUT + " A folder gets a summary of the files below it.");
  private final Argument<String> pointer =
      syntax.optionalParameter(
          "POINTER", "Where to start, such as /roman/meta. Default: the root.");
  private final Argument<Integer> depth =
      syntax.option(
          "--depth",
          "N",
          Integer.class,
          "Show everything down to N levels. Default: a short overview.");
  private final Argument<Boolean> showBlocks =
      syntax.flag("--blocks", "List the binary blocks too.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON, with all levels unless --depth is given.");
  private final Argument<List<String>> schemaFolders =
      syntax.repeatedOption(
          "--schemas",
          "PLACE",
          "Show each node's title from the schemas in a Python environment, wheel or folder.");

  /** Reported last, where a long tree does not scroll them out of sight. */
  private final List<AsdfException> faults = new ArrayList<>();

  private boolean hasBrokenLayout;

  public InspectCommand() {
    super("inspect", "Shows what a file holds: its tree of metadata and arrays.");
    syntax.examples(
        "inspect halos.asdf",
        "inspect SIM/halos/z0.500",
        "inspect image.asdf /roman/meta --depth 2",
        "inspect halos.asdf --depth 0 --blocks");
  }

  @Override
  protected void run(Console console) {
    if (depth.orNull() != null && depth.get() < 0) {
      throw new IllegalArgumentException("--depth must be 0 or more, not " + depth.get());
    }
    Location place = location(name.get());
    if (TableSource.isFolderOfFiles(place)) {
      summarise(place, console);
      return;
    }
    try (Import input = read(name.get(), console)) {
      Located start = locate(rootOf(input), pointer.orNull());
      if (json.get()) {
        printJson(console.out(), input, start);
      } else {
        printText(console.out(), input, start);
      }
    }
    // One cut or one missing codec spoils many arrays, and the tree has marked each of them.
    Set<String> causes = new HashSet<>();
    faults.stream().filter(fault -> causes.add(fault.reason())).forEach(console::fault);
    if (hasBrokenLayout) {
      console.note("if there is no better copy, 'salvage FILE OUT' keeps what is sound");
    }
  }

  private void summarise(Location folder, Console console) {
    if (pointer.orNull() != null || depth.orNull() != null || showBlocks.get()) {
      throw new IllegalArgumentException(
          "a POINTER, --depth and --blocks need a file, not a folder");
    }
    FolderSummary summary = new FolderSummary(folder, readOptions());
    if (json.get()) {
      summary.printJson(console.out());
    } else {
      summary.printText(console.out());
    }
    summary.reportFaults(console);
  }

  private Map<Node, String> titles(Import input) {
    Schemas schemas = SchemaPlaces.load(schemaFolders.get().stream().map(Command::path).toList());
    return schemas.equals(Schemas.builtIn()) ? Map.of() : schemas.titles(input.tree());
  }

  private List<Block> blocks(Import input) {
    try {
      return input.file().map(AsdfFile::blocks).orElse(List.of());
    } catch (AsdfException e) {
      faults.add(e);
      hasBrokenLayout = e instanceof DamagedFileException;
      return List.of();
    }
  }

  private void printJson(Output out, Import input, Located start) {
    int levels = Objects.requireNonNullElse(depth.orNull(), Integer.MAX_VALUE);
    Map<String, Object> report =
        Json.object(
            "file",
            Urls.shown(name.get()),
            "standard",
            input.file().map(AsdfFile::standardVersion).orElse(null),
            "product",
            KnownProduct.of(input.tree()).map(KnownProduct::json).orElse(null),
            "pointer",
            start.pointer());
    report.put(
        "tree",
        StructureJson.node(start, levels, titles(input), TableRows.in(input.tree()), faults::add));
    List<Block> blocks = blocks(input);
    if (showBlocks.get()) {
      report.put("blocks", blocks.stream().map(this::blockJson).toList());
    }
    Json.line(out, report);
  }

  private Map<String, Object> blockJson(Block block) {
    try {
      return StructureJson.block(block);
    } catch (AsdfException e) {
      faults.add(e);
      return Json.object("index", block.index(), "offset", block.offset(), "error", e.getMessage());
    }
  }

  private void printText(Output out, Import input, Located start) {
    Map<Node, String> titles = titles(input);
    List<Block> blocks = blocks(input);
    AsdfFile file = input.file().orElse(null);
    String kind =
        file == null
            ? "not ASDF; shown as convert imports it"
            : "ASDF " + file.standardVersion() + writer(file.tree());
    KnownProduct.of(input.tree()).ifPresent(product -> out.line(Text.safe(product.line())));
    out.line(Text.safe(Urls.shown(name.get()) + ": " + kind));
    if (!blocks.isEmpty()) {
      // The images of a FITS file are outside its blocks, and so are not counted.
      out.line((Formats.isAsdf(location(name.get())) ? "" : "its ASDF part has ") + totals(blocks));
    }
    out.line("");
    Outline outline =
        depth.orNull() == null ? Outline.atAGlance(start) : Outline.toDepth(start, depth.get());
    new OutlinePrinter(out, titles, TableRows.in(input.tree()), faults::add).print(outline.root());
    if (depth.orNull() == null && outline.hidesSomething()) {
      out.line("\nGive a POINTER or --depth N to see more.");
    }
    if (showBlocks.get() && !blocks.isEmpty()) {
      out.line("");
      blockTable(blocks).print(out);
    }
  }

  private static String writer(Node tree) {
    try {
      if (tree.find("/asdf_library/name").orElse(tree) instanceof ScalarNode library) {
        Node version = tree.find("/asdf_library/version").orElse(tree);
        return ", written by "
            + library.text()
            + (version instanceof ScalarNode v ? " " + v.text() : "");
      }
    } catch (AsdfException e) {
      // The entry is a reference that leads nowhere, and the tree shows it as one.
    }
    return "";
  }

  private static String totals(List<Block> blocks) {
    double stored = 0;
    double decoded = 0;
    for (Block block : blocks) {
      stored += (double) block.storedSize();
      decoded += (double) block.decodedSize();
    }
    String totals =
        Describe.bytes(decoded) + " of data in " + Describe.count(blocks.size(), "block");
    String ratio = stored == decoded ? "" : Describe.ratio(decoded, stored);
    return ratio.isEmpty()
        ? totals
        : totals + ", stored in " + Describe.bytes(stored) + " (" + ratio + ")";
  }

  private Listing blockTable(List<Block> blocks) {
    Listing table = new Listing("rrrrrll");
    table.add("block", "offset", "stored", "decoded", "ratio", "md5", "codec");
    for (Block block : blocks) {
      String codec;
      try {
        codec = StructureJson.codec(block);
      } catch (AsdfException e) {
        faults.add(e);
        codec = block.label() + " (faulty)";
      }
      table.add(
          Integer.toString(block.index()),
          Long.toString(block.offset()),
          Long.toString(block.storedSize()),
          Long.toString(block.decodedSize()),
          Describe.ratio(block),
          block.checksum().orElse("none"),
          codec + (block.isStreamed() ? ", streamed" : ""));
    }
    return table;
  }
}
