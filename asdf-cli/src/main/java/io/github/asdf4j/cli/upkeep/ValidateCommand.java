package io.github.asdf4j.cli.upkeep;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.Validation;
import io.github.asdf4j.Validation.Finding;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.SchemaPlaces;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.registry.Formats;
import io.github.asdf4j.convert.internal.registry.TableSource;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayBytes;
import io.github.asdf4j.internal.remote.Urls;
import io.github.asdf4j.internal.validate.FolderValidator;
import io.github.asdf4j.internal.validate.Validator;
import io.github.asdf4j.schema.Schemas;
import io.github.asdf4j.spi.Location;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reports all that is wrong with files. */
public final class ValidateCommand extends Command {
  private static final String PARTLY = "partly checked";

  private final Argument<List<String>> names =
      syntax.parameters(
          "FILE",
          true,
          "Files of any format that convert reads, or folders to search for ASDF files.");
  private final Argument<List<String>> schemaFolders =
      syntax.repeatedOption(
          "--schemas",
          "PLACE",
          "Load the schemas in a Python environment, wheel or folder, besides those that the variable ASDF_SCHEMAS names. Repeatable.");
  private final Argument<String> treeSchema =
      syntax.option(
          "--schema",
          "FILE",
          String.class,
          "Also check each file's whole tree against this schema.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON for each file.");

  private int files;
  private int unsound;
  private int unchecked;

  public ValidateCommand() {
    super("validate", "Checks that files are undamaged and follow their schemas.");
    syntax.examples(
        "validate halos.asdf", "validate --json archive/", "validate --schemas rad/ image.asdf");
  }

  @Override
  protected void run(Console console) {
    Schemas schemas = schemas();
    Function<Location, Validation> validator =
        file -> isAsdf(file) ? schemas.validate(file, readOptions()) : imported(file);
    for (String name : expand(names.get())) {
      if (!name.equals(STANDARD) && !name.isEmpty() && new File(name).isDirectory()) {
        FolderValidator.validate(
            path(name),
            TableSource::parts,
            validator,
            (file, found) -> report(console, file, found));
      } else {
        report(console, Urls.shown(name), validator.apply(location(name)));
      }
    }
    List<String> faults = new ArrayList<>();
    if (unsound > 0) {
      faults.add(count(unsound) + (unsound == 1 ? " is" : " are") + " not valid");
    }
    if (unchecked > 0) {
      faults.add(count(unchecked) + " could not be checked");
    }
    if (!faults.isEmpty()) {
      console.fault(new DamagedFileException(String.join(", and ", faults)));
    }
  }

  /** FITS and YAML may hold it. One that does not open is reported as ASDF would be. */
  private boolean isAsdf(Location file) {
    if (!file.fileName().matches("(?is).*\\.(fits?|fts|fz|ya?ml)")) {
      return Formats.isAsdf(file);
    }
    try (Import input = Import.open(file, readOptions().withVerify(false))) {
      return input.file().isPresent();
    } catch (AsdfException e) {
      return true;
    }
  }

  /** Reads every value, which meets each checksum that the format has. */
  private Validation imported(Location file) {
    return Validator.validate(
        file,
        checks -> {
          try (Import input = Import.open(file, readOptions().withVerify(true))) {
            for (Located at : rootOf(input).arraysAndMasks()) {
              checks.accept(at.pointer(), () -> readAll(at));
            }
            for (String remark : input.leftOut()) {
              checks.accept(
                  "",
                  () -> {
                    throw new LimitExceededException(remark);
                  });
            }
          }
        });
  }

  /** What we cannot read may well be sound. */
  private static void readAll(Located array) {
    try {
      ArrayBytes.forEachBatch(array.node().asArray().unmasked(), unused -> {});
    } catch (UnsupportedFeatureException e) {
      throw new LimitExceededException(e.reason());
    }
  }

  private String count(int some) {
    return files == 1 ? "the file" : some + " of " + files + " files";
  }

  private Schemas schemas() {
    Schemas schemas = SchemaPlaces.load(schemaFolders.get().stream().map(Command::path).toList());
    return treeSchema.orNull() == null ? schemas : schemas.withTreeSchema(path(treeSchema.get()));
  }

  private void report(Console console, String name, Validation found) {
    files++;
    if (Validator.isUnchecked(found)) {
      unchecked++;
      print(console, name, "not checked", found);
    } else {
      unsound += found.isValid() ? 0 : 1;
      String sound = found.unchecked().isEmpty() ? "valid" : PARTLY;
      print(console, name, found.isValid() ? sound : "not valid", found);
    }
  }

  private static String remedy(Validation found) {
    return found.unchecked().stream().allMatch(one -> one.message().contains("schema of JWST's"))
        ? "name the model's schema, from stdatamodels/jwst/datamodels/schemas, with --schema"
        : "name a Python environment, wheel or checkout that has the schemas with --schemas or ASDF_SCHEMAS";
  }

  private void print(Console console, String name, String verdict, Validation found) {
    List<String> problems = found.problems().stream().map(Finding::message).toList();
    List<String> warnings = found.warnings().stream().map(Finding::message).toList();
    if (json.get() && verdict.equals(PARTLY)) {
      List<String> open = found.unchecked().stream().map(Finding::message).toList();
      Json.line(
          console.out(),
          Json.object(
              "file",
              name,
              "verdict",
              verdict,
              "problems",
              problems,
              "warnings",
              warnings,
              "unchecked",
              open,
              "remedy",
              remedy(found)));
    } else if (json.get()) {
      Json.line(
          console.out(),
          Json.object(
              "file", name, "verdict", verdict, "problems", problems, "warnings", warnings));
    } else {
      console.out().line(Text.safe(name) + ": " + verdict);
      problems.forEach(message -> console.out().line("  problem: " + Text.safe(message)));
      warnings.forEach(message -> console.out().line("  warning: " + Text.safe(message)));
      if (verdict.equals(PARTLY)) {
        console.out().line("  to check the rest, " + remedy(found));
      }
    }
    console.out().flush();
  }
}
