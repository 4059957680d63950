package io.github.asdf4j.internal.validate;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Validation;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.layout.BlockChain;
import io.github.asdf4j.internal.plugin.Container;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Checks all of a file, and goes on after each problem. */
public final class Validator {
  static final String UNCHECKED = "; this is not checked";

  private Validator() {}

  /** Whether a file's only problem is that a limit or the storage kept it from being checked. */
  public static boolean isUnchecked(Validation found) {
    return !found.isValid()
        && found.problems().stream().allMatch(one -> one.message().endsWith(UNCHECKED));
  }

  public static Validation validate(Location file, ReadOptions options, TreeRules rules) {
    Findings findings = new Findings(file.name());
    check(() -> OpenFile.open(file, withoutMd5(options)), rules, findings);
    ListedFiles.check(file, findings);
    return findings.result();
  }

  /** Validates a file of another format, by work that hands over a check for each pointer. */
  public static Validation validate(Location file, Consumer<BiConsumer<String, Runnable>> work) {
    Findings findings = new Findings(file.name());
    findings.attempt("", () -> work.accept(findings::attempt));
    ListedFiles.check(file, findings);
    return findings.result();
  }

  public static Validation validate(ByteSource source, ReadOptions options) {
    Findings findings = new Findings(source.name());
    check(() -> OpenFile.open(source, withoutMd5(options)), TreeRules.NONE, findings);
    return findings.result();
  }

  /** Each MD5 is checked apart, so that a mismatch does not hide what else is wrong. */
  private static ReadOptions withoutMd5(ReadOptions options) {
    return options.withVerify(false);
  }

  private static void check(Supplier<OpenFile> opener, TreeRules rules, Findings findings) {
    try {
      findings.attempt(
          "",
          () -> {
            try (OpenFile file = opener.get()) {
              check(file, rules, findings);
            }
          });
    } catch (OutOfMemoryError e) {
      findings.problem(
          "",
          new LimitExceededException(
              "the file cannot be checked in this much memory; raise Java's -Xmx"));
    }
  }

  private static void check(Container.Contents container, Findings findings) {
    for (Runnable check : container.checks()) {
      try {
        check.run();
      } catch (DamagedFileException e) {
        if (!findings.hasProblemEndingIn(e.reason())) {
          findings.problem("", e);
        }
      }
    }
    container.warnings().forEach(warning -> findings.warning("", warning));
  }

  private static boolean holdsArray(OpenFile file, String pointer) {
    return file.tree().find(pointer).filter(node -> TreeNode.of(node).holdsArray()).isPresent();
  }

  private static void check(OpenFile file, TreeRules rules, Findings findings) {
    if (!file.standardVersion().matches("1\\.[0-7]\\.0")) {
      findings.warning("", "unknown standard version " + file.standardVersion());
    }
    DataCheck data = new DataCheck(file.options(), findings);
    new TreeCheck(file, rules, data, findings).run();
    BlockChain chain = file.chain();
    chain.intact().forEach(data::addBlock);
    data.run();
    file.container().ifPresent(container -> check(container, findings));
    String damage = chain.damage();
    if (damage == null) {
      IndexCheck.warning(chain).ifPresent(warning -> findings.warning("", warning));
    } else if (!findings.hasProblemEndingIn(damage)) {
      findings.problem("", damage);
    }
    Validation ofTree = rules.check().apply(file.tree());
    // An array that the container put into the tree has no description to check.
    ofTree.problems().stream()
        .filter(found -> file.container().isEmpty() || !holdsArray(file, found.pointer()))
        .forEach(found -> findings.problem(found.pointer(), found.message()));
    ofTree.warnings().forEach(found -> findings.warning(found.pointer(), found.message()));
    ofTree.unchecked().forEach(found -> findings.unchecked(found.pointer(), found.message()));
  }
}
