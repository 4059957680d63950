package io.github.asdf4j.cli;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Validation;
import io.github.asdf4j.Validation.Finding;
import io.github.asdf4j.cli.Syntax.Argument;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Text;
import io.github.asdf4j.internal.remote.Urls;
import io.github.asdf4j.internal.validate.FolderValidator;
import io.github.asdf4j.schema.Schemas;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** Reports all that is wrong with files. */
final class ValidateCommand extends Command {
  private final Argument<List<String>> names =
      syntax.parameters("FILE", true, "ASDF files, or folders to search for them.");
  private final Argument<List<String>> schemaFolders =
      syntax.repeatedOption("--schemas", "DIR", "Load the schemas and manifests below DIR.");
  private final Argument<String> treeSchema =
      syntax.option("--schema", "FILE", String.class, "Check each whole tree against this schema.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON for each file.");

  private int files;
  private int unsound;

  ValidateCommand() {
    super("validate", "Checks layout, checksums and schemas, and decodes every array.");
    syntax.examples(
        "validate halos.asdf", "validate --json archive/", "validate --schemas rad/ image.asdf");
  }

  @Override
  void run(Console console) {
    Schemas schemas = schemas();
    Function<Path, Validation> validator = file -> schemas.validate(file, readOptions());
    for (String name : names.get()) {
      try {
        Path path = path(name);
        if (!Urls.isUrl(name) && Files.isDirectory(path) && !name.isEmpty()) {
          FolderValidator.validate(
              path, validator, (file, found) -> print(console, file.toString(), found));
        } else {
          print(console, Urls.shown(name), validator.apply(path));
        }
      } catch (AsdfException e) {
        Finding cause = new Finding("", String.valueOf(e.getMessage()));
        print(console, Urls.shown(name), new Validation(List.of(cause), List.of()));
      }
    }
    if (unsound > 0) {
      console.fault(
          new DamagedFileException(
              files == 1
                  ? "the file is not valid"
                  : unsound
                      + " of "
                      + files
                      + " files "
                      + (unsound == 1 ? "is" : "are")
                      + " not valid"));
    }
  }

  private Schemas schemas() {
    Schemas schemas = Schemas.builtIn();
    for (String folder : schemaFolders.get()) {
      schemas = schemas.withFolder(path(folder));
    }
    return treeSchema.orNull() == null ? schemas : schemas.withTreeSchema(path(treeSchema.get()));
  }

  private void print(Console console, String name, Validation found) {
    files++;
    unsound += found.isValid() ? 0 : 1;
    List<String> problems = found.problems().stream().map(Finding::message).toList();
    List<String> warnings = found.warnings().stream().map(Finding::message).toList();
    if (json.get()) {
      Json.line(
          console.out(), Json.object("file", name, "problems", problems, "warnings", warnings));
    } else {
      console.out().line(Text.safe(name) + (found.isValid() ? ": valid" : ": not valid"));
      problems.forEach(message -> console.out().line("  problem: " + Text.safe(message)));
      warnings.forEach(message -> console.out().line("  warning: " + Text.safe(message)));
    }
    console.out().flush();
  }
}
