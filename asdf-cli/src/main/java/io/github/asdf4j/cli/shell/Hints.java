package io.github.asdf4j.cli.shell;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.convert.internal.tree.Located;
import java.io.File;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words the common mistakes in terms of what to type. */
public final class Hints {
  private Hints() {}

  /** The library's message, with the option that is the remedy. */
  public static String withRemedy(AsdfException fault) {
    String message = fault.reworded(Hints::advice).getMessage();
    if (fault.getCause() instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + ": it already exists; --force replaces it";
    }
    return fault instanceof LimitExceededException passed && passed.limit().isPresent()
        ? message + "; --limit NAME=VALUE changes it"
        : message;
  }

  private static String advice(Remedy remedy) {
    return switch (remedy) {
      case SKIP_CHECKS -> "salvage keeps what is sound, and --no-verify skips the checksum";
      case SKIP_CLEANING -> "--no-clean reads the halos without cleaning";
      case ALLOW_FOLDER -> "allow its folder to read it, with --allow-folder DIR";
      case ACCEPT_LOSS -> "--accept-loss writes it so";
      case CHOOSE_COLUMNS -> "choose the others with --columns";
      case CHOOSE_POINTER -> "choose one with --select";
      case CHOOSE_PRODUCT -> "choose one with catalog --product KEY";
    };
  }

  static String forUsage(RuntimeException mistake) {
    String message = String.valueOf(mistake.getMessage());
    if (mistake instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String word = unmatched.getUnmatched().get(0);
      if (!unmatched.isUnknownOption()) {
        return "'" + word + "' is one argument too many";
      }
      List<String> near = word.startsWith("--") ? unmatched.getSuggestions() : List.of();
      return "there is no option '"
          + word
          + "'"
          + (near.isEmpty() ? "" : "; did you mean " + String.join(" or ", near) + "?");
    } else if (mistake instanceof ParameterException && !message.isEmpty()) {
      return Character.toLowerCase(message.charAt(0))
          + message.substring(1).replace("is not an int", "is not a whole number");
    }
    return message;
  }

  /** What was probably meant by a pointer that leads nowhere. */
  static Optional<String> forPointer(Located root, String typed) {
    String slashed = Command.pointer(typed.replace('.', '/'));
    String unsliced = Command.pointer(typed.replaceFirst("\\[.*]$", ""));
    if (root.node().find(slashed).isPresent()) {
      return Optional.of("a pointer has slashes: " + slashed);
    } else if (root.node().find(unsliced).filter(node -> node.isArray()).isPresent()) {
      return Optional.of("give " + unsliced + ", and the part in brackets with --slice");
    } else if (new File(typed).isFile()) {
      return Optional.of("this command takes one file, and then pointers into it");
    }
    return Optional.empty();
  }
}
