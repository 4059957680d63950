package io.github.asdf4j.internal.validate;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Validation;
import io.github.asdf4j.internal.io.FileTree;
import io.github.asdf4j.spi.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Validates the ASDF files below a folder, and the other files that its checksum lists name. */
public final class FolderValidator {
  private final ListedFiles listed;
  private final Function<Location, Validation> validator;
  private final BiConsumer<String, Validation> results;
  private boolean reported;

  private FolderValidator(
      ListedFiles listed,
      Function<Location, Validation> validator,
      BiConsumer<String, Validation> results) {
    this.listed = listed;
    this.validator = validator;
    this.results = results;
  }

  /**
   * Hands over each result with the name of its file or folder.
   *
   * @param others the files to validate if there is nothing else
   */
  public static void validate(
      Path folder,
      Function<Location, List<Location>> others,
      Function<Location, Validation> validator,
      BiConsumer<String, Validation> results) {
    Location root = Location.of(folder);
    List<AsdfException> unlisted = new ArrayList<>();
    List<FileTree.Entry> tree = FileTree.exact(root, unlisted::add);
    FolderValidator walk = new FolderValidator(ListedFiles.ofTree(root, tree), validator, results);
    tree.forEach(walk::visit);
    for (AsdfException fault : unlisted) {
      String name = fault.file().orElse(root.name());
      Findings findings = new Findings(name);
      findings.problem("", fault);
      walk.report(name, findings.result());
    }
    if (!walk.reported) {
      others.apply(root).forEach(file -> walk.report(file.name(), validator.apply(file)));
    }
    if (!walk.reported) {
      Findings findings = new Findings(root.name());
      findings.problem("", "there is no .asdf file in this folder");
      results.accept(root.name(), findings.result());
    }
  }

  private void visit(FileTree.Entry entry) {
    Location file = entry.location();
    Findings findings = new Findings(file.name());
    if (entry.isAsdf()) {
      Validation found = validator.apply(file);
      // The validator has looked at the lists that are near the file.
      if (found.isValid() && !listed.isOnlyListedNearby(file) && !check(file, findings)) {
        found = new Validation(findings.result().problems(), found.warnings(), found.unchecked());
      }
      report(file.name(), found);
    } else if (entry.kind() != FileTree.Kind.FOLDER && !listed.linesOf(file).isEmpty()) {
      check(file, findings);
      report(file.name(), findings.result());
    }
    if (ListedFiles.isList(file)) {
      checkList(file);
    }
  }

  private boolean check(Location file, Findings findings) {
    findings.attempt(
        "", () -> listed.mismatches(file).forEach(message -> findings.problem("", message)));
    return findings.isEmpty();
  }

  private void checkList(Location list) {
    Findings findings = new Findings(list.name());
    listed.damageOf(list).ifPresent(damage -> findings.problem("", damage));
    for (String name : listed.absentFrom(list)) {
      findings.warning("", list.fileName() + " lists " + name + ", which is absent");
    }
    if (!findings.isEmpty()) {
      report(list.name(), findings.result());
    }
  }

  private void report(String name, Validation result) {
    reported = true;
    results.accept(name, result);
  }
}
