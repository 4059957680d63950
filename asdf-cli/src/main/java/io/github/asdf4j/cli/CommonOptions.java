package io.github.asdf4j.cli;

import io.github.asdf4j.Limit;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.cli.Syntax.Argument;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The options that every command takes. */
final class CommonOptions {
  private static final String THREADS = "--threads";
  private static final String ALLOW_FOLDER = "--allow-folder";
  private static final String LIMIT = "--limit";
  static final Set<String> WITH_VALUE = Set.of(THREADS, ALLOW_FOLDER, LIMIT);

  private final Argument<Integer> threads;
  private final Argument<Boolean> noVerify;
  private final Argument<Boolean> verify;
  private final Argument<List<String>> folders;
  private final Argument<List<String>> limits;
  private final Argument<Boolean> help;
  private final Argument<Boolean> version;

  CommonOptions(Syntax syntax) {
    threads =
        syntax.option(THREADS, "N", Integer.class, "Use N threads. Default: one per processor.");
    noVerify = syntax.flag("--no-verify", "Read blocks without comparing their checksums.");
    verify = syntax.flag("--verify", "Also check the blocks that are only listed or copied.");
    folders =
        syntax.repeatedOption(
            ALLOW_FOLDER,
            "DIR",
            "Let a file refer to files below DIR, besides those below its own folder.");
    limits = syntax.repeatedOption(LIMIT, "NAME=VALUE", "Change a limit: " + limitNames() + ".");
    syntax.flag("--debug", "Show stack traces.");
    help = syntax.helpFlag("-h", "--help", "Show this help.");
    version = syntax.helpFlag("-V", "--version", "Show the version.");
    syntax.endCommonOptions();
  }

  boolean wantsHelp() {
    return help.get();
  }

  boolean wantsVersion() {
    return version.get();
  }

  boolean verifiesUnread() {
    return verify.get();
  }

  ReadOptions readOptions() {
    if (verify.get() && noVerify.get()) {
      throw new IllegalArgumentException("give --verify or --no-verify, not both");
    }
    ReadOptions options = ReadOptions.defaults().withVerify(!noVerify.get());
    if (threads.orNull() != null) {
      options = options.withThreads(threads.get());
    }
    for (String folder : folders.get()) {
      options = options.withAllowedFolder(Command.path(folder));
    }
    for (String setting : limits.get()) {
      options = withLimit(options, setting);
    }
    return options;
  }

  private static ReadOptions withLimit(ReadOptions options, String setting) {
    Matcher parts =
        Pattern.compile("([\\w-]+)=(\\d+)([KMG]?)").matcher(setting.toUpperCase(Locale.ROOT));
    if (parts.matches()) {
      int shift = parts.group(3).isEmpty() ? 0 : 10 * ("KMG".indexOf(parts.group(3)) + 1);
      BigInteger value = new BigInteger(parts.group(2)).shiftLeft(shift);
      for (Limit limit : Limit.values()) {
        if (limit.name().equals(parts.group(1).replace('-', '_'))
            && value.bitLength() < Long.SIZE) {
          return options.withLimit(limit, value.longValue());
        }
      }
    }
    throw new IllegalArgumentException(
        "--limit "
            + setting
            + " is not NAME=VALUE, such as TREE_BYTES=512m; the names are "
            + limitNames());
  }

  private static String limitNames() {
    StringJoiner names = new StringJoiner(", ");
    for (Limit limit : Limit.values()) {
      names.add(limit.name());
    }
    return names.toString();
  }
}
