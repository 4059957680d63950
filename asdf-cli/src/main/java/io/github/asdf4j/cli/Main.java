package io.github.asdf4j.cli;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.ParameterException;

/** Finds the command, runs it, and turns every failure into one line and an exit status. */
public final class Main {
  public static final String PROGRAM = "asdf-cli";

  private Main() {}

  /** Runs one command and exits. */
  public static void main(String[] arguments) {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    OutputStream err = new FileOutputStream(FileDescriptor.err);
    System.exit(run(List.of(arguments), out, err));
  }

  static int run(List<String> arguments, OutputStream out, OutputStream err) {
    Console console = new Console(out, err, arguments.contains("--debug"));
    console.hideSecretsOf(arguments);
    List<String> rest = new ArrayList<>(arguments);
    String help = PROGRAM;
    try {
      Command command = Commands.take(rest);
      help = command.syntax.name();
      command.execute(rest, console);
      console.out().flush();
    } catch (ParameterException | IllegalArgumentException e) {
      // The library throws the second kind for a caller's mistake, such as a malformed slice.
      console.wrongUsage(e, help);
    } catch (AsdfException e) {
      console.fault(e);
    } catch (UncheckedIOException e) {
      console.outputFailed(e);
    } catch (OutOfMemoryError e) {
      console.fail("out of memory; allow more, as in JAVA_OPTS=-Xmx4g", e);
    } catch (StackOverflowError e) {
      console.fail("out of stack; allow more, as in JAVA_OPTS=-Xss64m", e);
    } catch (RuntimeException | LinkageError e) {
      console.fail("internal error (--debug shows where): " + e.getMessage(), e);
    }
    return console.status();
  }
}
