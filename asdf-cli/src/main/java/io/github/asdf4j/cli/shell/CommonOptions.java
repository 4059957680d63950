package io.github.asdf4j.cli.shell;

import io.github.asdf4j.Limit;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.internal.text.Sizes;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** The options that every command takes. */
public final class CommonOptions {
  private static final String THREADS = "--threads";
  private static final String ALLOW_FOLDER = "--allow-folder";
  private static final String LIMIT = "--limit";
  public static final Set<String> WITH_VALUE = Set.of(THREADS, ALLOW_FOLDER, LIMIT);

  private final Argument<Integer> threads;
  private final Argument<Boolean> noVerify;
  private final Argument<Boolean> verify;
  private final Argument<Boolean> anonymous;
  private final Argument<List<String>> folders;
  private final Argument<List<String>> limits;
  private final Argument<Boolean> help;
  private final Argument<Boolean> version;

  CommonOptions(Syntax syntax) {
    threads =
        syntax.option(THREADS, "N", Integer.class, "Use N threads. Default: one per processor.");
    noVerify =
        syntax.flag("--no-verify", "Skip checksums. Damaged data may then give wrong values.");
    verify =
        syntax.flag(
            "--verify", "Also compare the checksums of blocks that are only listed or copied.");
    anonymous =
        syntax.flag("--anonymous", "Send no S3 credentials or HTTP token, as for a public bucket.");
    folders =
        syntax.repeatedOption(
            ALLOW_FOLDER,
            "DIR",
            "Let a file refer to files below DIR, besides those below its own folder.");
    limits =
        syntax.repeatedOption(
            LIMIT,
            "NAME=VALUE",
            "Change a limit on what a file may demand, as in TREE_BYTES=1g. The names are "
                + limitNames()
                + ".");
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

  boolean isAnonymous() {
    return anonymous.get();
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
    String[] parts = setting.split("=", 2);
    long value = Sizes.parse(parts[parts.length - 1]).orElse(-1);
    for (Limit limit : Limit.values()) {
      if (value >= 0 && limit.name().equalsIgnoreCase(parts[0].strip().replace('-', '_'))) {
        return options.withLimit(limit, value);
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
