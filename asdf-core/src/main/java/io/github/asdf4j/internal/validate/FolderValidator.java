package io.github.asdf4j.internal.validate;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.Validation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Validates the ASDF files below a folder, and the other files that its checksum lists name. */
public final class FolderValidator {
  private final Function<Path, Validation> validator;
  private final BiConsumer<Path, Supplier<Validation>> results;
  private boolean reported;

  private FolderValidator(
      Function<Path, Validation> validator, BiConsumer<Path, Supplier<Validation>> results) {
    this.validator = validator;
    this.results = results;
  }

  /** Each result is a call, which throws if its file cannot be checked. */
  public static void validate(
      Path folder,
      Function<Path, Validation> validator,
      BiConsumer<Path, Supplier<Validation>> results) {
    FolderValidator walk = new FolderValidator(validator, results);
    walk.visit(folder);
    if (!walk.reported) {
      Findings findings = new Findings(folder.toString());
      findings.problem("", "there is no .asdf file in this folder");
      results.accept(folder, findings::result);
    }
  }

  private void visit(Path folder) {
    Findings findings = new Findings(folder.toString());
    Path list = folder.resolve(ChecksumList.NAME);
    Set<String> listed = new LinkedHashSet<>();
    if (Files.exists(list)) {
      findings.attempt("", () -> listed.addAll(ChecksumList.names(list)));
    }
    if (findings.attempt("", () -> entries(folder).forEach(entry -> visit(entry, listed)))) {
      listed.forEach(
          name -> findings.warning("", ChecksumList.NAME + " lists " + name + ", which is absent"));
    }
    if (!findings.isEmpty()) {
      report(folder, findings::result);
    }
  }

  private void visit(Path entry, Set<String> listed) {
    String name = String.valueOf(entry.getFileName());
    boolean isListed = listed.remove(name);
    if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
      visit(entry);
    } else if (name.toLowerCase(Locale.ROOT).endsWith(".asdf")) {
      report(entry, () -> validator.apply(entry));
    } else if (isListed && !name.equals(ChecksumList.NAME)) {
      report(entry, () -> ChecksumList.validate(entry));
    }
  }

  private void report(Path path, Supplier<Validation> result) {
    reported = true;
    results.accept(path, result);
  }

  private static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (IOException e) {
      throw new AsdfIoException(folder.toString(), e);
    } catch (UncheckedIOException e) {
      throw new AsdfIoException(folder.toString(), new IOException(e.getMessage(), e));
    }
  }
}
