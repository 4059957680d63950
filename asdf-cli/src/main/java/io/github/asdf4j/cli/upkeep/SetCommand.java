package io.github.asdf4j.cli.upkeep;

import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Node;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.ProgressBar;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.convert.internal.edit.TreeEditor;
import io.github.asdf4j.convert.internal.format.StreamedFile;
import io.github.asdf4j.convert.internal.registry.FileEditor;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.Checksums;
import io.github.asdf4j.internal.io.ChangeLock;
import io.github.asdf4j.internal.remote.Urls;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Edits a file's metadata. */
public final class SetCommand extends Command {
  private final Argument<String> name =
      syntax.parameter("FILE", "The file to change: ASDF, or FITS with ASDF inside.");
  private final Argument<List<String>> assignments =
      syntax.parameters(
          "POINTER=YAML",
          false,
          "A pointer and its new value. Missing mappings are made, and a pointer that ends in /- appends to a list.");
  private final Argument<List<String>> deletions =
      syntax.repeatedOption(
          "--delete", "POINTER", "Remove a node, before any value is set. Repeatable.");
  private final Argument<String> history =
      syntax.option("--history", "TEXT", String.class, "Add an entry to the file's history.");
  private final Argument<Boolean> exact =
      syntax.flag(
          "--exact",
          "Take pointers and YAML as typed, to change a type or to add a key that resembles another.");

  public SetCommand() {
    super("set", "Changes a file's metadata in place, and leaves its arrays as they are.");
    syntax.describe(
        "Either every change is made or none. A value keeps the type and tag of the one that it replaces.");
    syntax.examples(
        "set halos.asdf /header/Redshift=0.5 '/header/Tags=[draft, small]'",
        "set halos.asdf --delete /header/Tags --history 'Removed the tags'");
  }

  @Override
  protected void run(Console console) {
    if (assignments.get().isEmpty() && deletions.get().isEmpty() && history.orNull() == null) {
      throw new IllegalArgumentException(
          "there is nothing to do; give POINTER=YAML, --delete or --history");
    } else if (Urls.isUrl(name.get())) {
      throw new IllegalArgumentException(
          name.get() + " is a URL, which cannot be changed; convert it to a local file first");
    } else if (!name.get().equals(STANDARD) && location(name.get()) instanceof StreamedFile) {
      throw new IllegalArgumentException(
          name.get() + " is packed, so it cannot be changed; unpack it first");
    }
    ChangeLock.run(path(name.get()), () -> save(console));
  }

  private void save(Console console) {
    try (AsdfFile file = open(name.get());
        ProgressBar bar = console.progress("saving")) {
      if (verifiesUnread()) {
        Checksums.verify(new Located(name.get(), "", file.tree()));
      }
      FileEditor.save(
          file,
          path(name.get()),
          tree -> edited(new Located(name.get(), "", tree)),
          readOptions(),
          bar);
    }
  }

  private Node edited(Located root) {
    TreeEditor editor = new TreeEditor(root, exact.get());
    editor.delete(deletions.get().stream().map(Command::pointer).toList());
    for (String assignment : assignments.get()) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException("'" + assignment + "' is not POINTER=YAML");
      }
      editor.set(parts[0].equals("/") ? "" : pointer(parts[0].stripLeading()), parts[1]);
    }
    return history.orNull() == null
        ? editor.result()
        : editor.result().withHistory(history.get(), Instant.now().truncatedTo(ChronoUnit.SECONDS));
  }
}
