package io.github.asdf4j.cli.shell;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.cli.Main;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.internal.remote.Urls;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Where results and messages go, and the exit status that the messages add up to. */
public final class Console {
  private static final int BAD_INPUT = 1;
  private static final int WRONG_USAGE = 2;
  private static final int FILE_TYPE_BITS = 0xf000;
  private static final int PIPE = 0x1000;
  private static final int SOCKET = 0xc000;

  private final Output out;
  private final PrintStream err;
  private final boolean debug;
  private final Set<String> reported = new HashSet<>();
  private final List<String> urls = new ArrayList<>();
  private int status;
  private int faultStatus = BAD_INPUT;

  public Console(OutputStream out, OutputStream err, boolean debug) {
    this.out = new Output(out);
    this.err = new PrintStream(err, true, StandardCharsets.UTF_8);
    this.debug = debug;
  }

  /** Keeps the user and query of each URL out of messages, whoever quotes the argument. */
  public void hideSecretsOf(List<String> arguments) {
    for (String argument : arguments) {
      String value =
          argument.startsWith("-") ? argument.substring(argument.indexOf('=') + 1) : argument;
      if (value.contains("://")) {
        urls.add(value);
      }
    }
    if (urls.size() > 1) {
      // One URL may be the start of another.
      urls.sort(Comparator.reverseOrder());
    }
  }

  private String withoutSecrets(String message) {
    String shown = message;
    for (String url : urls) {
      shown = shown.replace(url, Urls.shown(url));
    }
    return shown;
  }

  public Output out() {
    return out;
  }

  public int status() {
    return status;
  }

  /** As in diff(1), status 1 is kept for a difference and any trouble gives 2. */
  public void followDiff() {
    faultStatus = 2;
  }

  public void foundDifference() {
    status = Math.max(status, 1);
  }

  /** The launcher finds this out, because Java cannot ask about standard output alone. */
  public boolean isTerminal() {
    return Boolean.getBoolean("asdf.terminal");
  }

  /** A bar on standard error, if the launcher found that to be a terminal. */
  public ProgressBar progress(String activity) {
    return new ProgressBar(
        err, activity, Boolean.getBoolean("asdf.progress") ? System::nanoTime : () -> 0);
  }

  /** Says something that is not a result. */
  public void note(String message) {
    try {
      out.flush();
    } catch (UncheckedIOException e) {
      outputFailed(e);
    }
    err.println(Main.PROGRAM + ": " + Text.safe(withoutSecrets(message)));
  }

  /** Says, once, what an import left out. */
  public void noteImport(Import input) {
    for (String remark : input.leftOut()) {
      String message = input.name() + ": " + remark;
      if (reported.add(message)) {
        note(message);
      }
    }
  }

  /** Reports bad input, once however many arrays share the cause. The command may go on. */
  public void fault(AsdfException fault) {
    String message = Hints.withRemedy(fault);
    if (reported.add(message)) {
      fail(message, fault);
    }
  }

  public void fail(String message, Throwable cause) {
    note(message);
    status = Math.max(status, faultStatus);
    if (debug) {
      StringWriter trace = new StringWriter();
      cause.printStackTrace(new PrintWriter(trace));
      err.print(Text.safeLines(withoutSecrets(trace.toString())));
    }
  }

  public void wrongUsage(RuntimeException mistake, String command) {
    fail(Hints.forUsage(mistake) + " (see '" + command + " --help')", mistake);
    status = WRONG_USAGE;
  }

  public void showUsage(String help) {
    err.print(help);
    status = WRONG_USAGE;
  }

  /** A reader that has seen enough, such as {@code head}, is no failure. */
  public void outputFailed(UncheckedIOException failure) {
    String reason = String.valueOf(Objects.requireNonNull(failure.getCause()).getMessage());
    if (!reason.contains("pipe") && !isTranslatedBrokenPipe(failure)) {
      fail("standard output: " + reason, failure);
    }
  }

  private boolean isTranslatedBrokenPipe(UncheckedIOException failure) {
    try {
      int type = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE_BITS;
      return type == PIPE || type == SOCKET;
    } catch (IOException | UnsupportedOperationException | IllegalArgumentException unknown) {
      failure.addSuppressed(unknown);
      return false;
    }
  }
}
