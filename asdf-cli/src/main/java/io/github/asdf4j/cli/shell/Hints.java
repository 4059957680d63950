package io.github.asdf4j.cli.shell;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.convert.internal.tree.Located;
import java.io.File;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Words the common mistakes in terms of what to type. */
final class Hints {
  private Hints() {}

  /** The library's message, with the option that is the remedy. */
  static String withRemedy(AsdfException fault) {
    String message = String.valueOf(fault.getMessage());
    if (fault.getCause() instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + ": it already exists; --force replaces it";
    } else if (fault instanceof LimitExceededException && message.contains("(limit ")) {
      return message + "; --limit NAME=VALUE changes it";
    } else if (message.contains("' cannot be read: ") && !message.endsWith("to read it")) {
      return message + "; choose the others with --columns";
    }
    return message.endsWith("allow its folder to read it")
        ? message + ", with --allow-folder DIR"
        : message;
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
