package io.github.asdf4j.cli.convert;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.ProgressBar;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleConsumer;

/** One progress bar and one account for all the files of a mirror. Safe for many threads. */
final class MirrorReport implements AutoCloseable {
  private static final int FAULTS_OF_ONE_CAUSE = 10;
  private static final int MAX_REMARKS = 20;

  enum Outcome {
    CONVERTED("converted"),
    COPIED("copied"),
    DONE_BEFORE("done already"),
    FAILED("failed");

    private final String words;

    Outcome(String words) {
      this.words = words;
    }
  }

  /** The files of which one thing is to be said. */
  private record Subjects(String first, int count) {
    Subjects and(Subjects more) {
      return new Subjects(first.compareTo(more.first) < 0 ? first : more.first, count + more.count);
    }

    String prefix() {
      return first + (count == 1 ? "" : " and " + (count - 1) + " more") + ": ";
    }
  }

  private final Console console;
  private final ProgressBar bar;
  private final double allBytes;
  private final Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
  private final Map<String, Integer> causes = new HashMap<>();
  private final Map<String, Subjects> remarks = new TreeMap<>();
  private double doneBytes;

  MirrorReport(Console console, long allBytes) {
    this.console = console;
    this.bar = console.progress("converting");
    this.allBytes = (double) allBytes;
  }

  /** Takes the share of one file that is done. */
  DoubleConsumer progressOf(long bytes) {
    return new DoubleConsumer() {
      private double counted;

      @Override
      public void accept(double share) {
        synchronized (MirrorReport.this) {
          doneBytes += (share - counted) * (double) bytes;
          counted = share;
          bar.accept(doneBytes / allBytes);
        }
      }
    };
  }

  synchronized void count(Outcome outcome) {
    counts.merge(outcome, 1, Integer::sum);
  }

  /** A wrong option fails every file alike, and a few of them say it all. */
  synchronized void failed(AsdfException fault) {
    count(Outcome.FAILED);
    String cause = fault.reason().replaceFirst("^.*?: ", "");
    if (fault instanceof DamagedFileException
        || causes.merge(cause, 1, Integer::sum) <= FAULTS_OF_ONE_CAUSE) {
      fault(fault);
    }
  }

  synchronized void fault(AsdfException fault) {
    bar.close();
    console.fault(fault);
  }

  /** Is said at the end, once for all the files that it is true of. */
  synchronized void remark(String file, String sentence) {
    remarks.merge(sentence, new Subjects(file, 1), Subjects::and);
  }

  synchronized void summarize(List<String> omissions) {
    bar.close();
    remarks.entrySet().stream()
        .sorted(Comparator.comparingInt(remark -> -remark.getValue().count))
        .limit(MAX_REMARKS)
        .forEach(remark -> console.note(remark.getValue().prefix() + remark.getKey()));
    if (remarks.size() > MAX_REMARKS) {
      console.note(
          (remarks.size() - MAX_REMARKS)
              + " more notes; convert a file alone to see all of its own");
    }
    omissions.forEach(console::note);
    new TreeMap<>(causes)
        .forEach(
            (cause, files) -> {
              if (files > FAULTS_OF_ONE_CAUSE) {
                console.note("each of " + (files - FAULTS_OF_ONE_CAUSE) + " more files: " + cause);
              }
            });
    List<String> parts = new ArrayList<>();
    counts.forEach((outcome, count) -> parts.add(count + " " + outcome.words));
    console.note(parts.isEmpty() ? "there was no file to convert" : String.join(", ", parts));
  }

  @Override
  public synchronized void close() {
    bar.close();
  }
}
