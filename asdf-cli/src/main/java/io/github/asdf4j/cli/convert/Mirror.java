package io.github.asdf4j.cli.convert;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Links;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.io.FileTree.Entry;
import io.github.asdf4j.internal.io.FileTree.Kind;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.validate.ChecksumList;
import io.github.asdf4j.internal.validate.ListedFiles;
import io.github.asdf4j.spi.Location;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleConsumer;

/** Converts the ASDF files of a tree of folders into another tree, side by side. */
final class Mirror {
  private static final long HEAP_PER_FILE = 256 << 20;

  /** Converts one file, and returns what the user should know about it. */
  interface FileConverter {
    List<String> convert(Path source, Path target, int threads, DoubleConsumer progress);
  }

  /**
   * How to convert.
   *
   * @param options those that shape an output
   * @param verify whether a source must match its lines in checksum lists
   */
  record Settings(
      FileConverter converter, List<String> options, int threads, boolean verify, boolean force) {}

  private final MirrorPlan plan;
  private final Settings settings;
  private final ListedFiles listed;
  private final MirrorFolder copy;
  private final MirrorReport report;

  private Mirror(MirrorPlan plan, Settings settings, MirrorReport report) {
    this.plan = plan;
    this.settings = settings;
    this.report = report;
    this.listed = ListedFiles.ofTree(Location.of(plan.root()), plan.tree());
    this.copy = new MirrorFolder(plan.output(), settings.force(), plan.isArchive());
  }

  static void run(Path input, Path output, String extension, Settings settings, Console console) {
    MirrorPlan plan = MirrorPlan.of(input, output, extension, console::fault);
    try (MirrorReport report = new MirrorReport(console, plan.bytes())) {
      new Mirror(plan, settings, report).run();
    }
  }

  private void run() {
    copy.makeRoot(plan.root());
    for (Entry folder : plan.folders()) {
      attempt(folder, () -> copy.makeFolder(source(folder), plan.target(folder)));
    }
    // Until it is finished, the copy must not pass for a whole one: its lists name what it lacks.
    List<Entry> lists = new ArrayList<>(plan.lists());
    // A list may name one that lies below it.
    lists.sort(Comparator.comparingInt(list -> -source(list).getNameCount()));
    lists.removeIf(list -> !attempt(list, () -> writeList(list)));
    mirrorFiles(plan.files());
    List<String> absent = new ArrayList<>();
    for (Entry list : lists) {
      attempt(list, () -> writeList(list));
      listed.damageOf(list.location()).ifPresent(report::fault);
      listed.absentFrom(list.location()).forEach(absent::add);
    }
    for (Entry folder : plan.folders()) {
      attempt(folder, () -> copy.finishFolder(source(folder), plan.target(folder)));
    }
    copy.finishFolder(plan.root(), plan.output());
    List<String> omissions = new ArrayList<>(plan.omissions());
    if (!absent.isEmpty()) {
      omissions.add("listed but absent, as in the input: " + Losses.listed(absent));
    }
    report.summarize(omissions);
  }

  private void mirrorFiles(List<Entry> files) {
    int threads = settings.threads();
    long affordable = Runtime.getRuntime().maxMemory() / HEAP_PER_FILE;
    int atOnce = (int) Math.max(1, Math.min(affordable, Math.min(threads, files.size())));
    Queue<Entry> tooLarge = new ConcurrentLinkedQueue<>();
    Workers.forEach(
        atOnce,
        files.size(),
        index -> {
          Entry file = files.get((int) index);
          // A file that is most of the tree must not be left to one thread.
          double share = Math.max(1.0 / atOnce, plan.bytes(file) / (1.0 + plan.bytes()));
          try {
            mirror(file, (int) Math.max(1, Math.round(threads * share)));
          } catch (OutOfMemoryError crowded) {
            tooLarge.add(file);
          }
        });
    for (Entry file : tooLarge) {
      try {
        mirror(file, 1);
      } catch (OutOfMemoryError e) {
        report.failed(
            Faults.at(
                new LimitExceededException("out of memory; allow more, as in JAVA_OPTS=-Xmx4g"),
                file.location().name(),
                ""));
      }
    }
  }

  private void mirror(Entry file, int threads) {
    DoubleConsumer progress = report.progressOf(plan.bytes(file));
    attempt(
        file,
        () ->
            report.count(
                !(file.kind() == Kind.LINK ? writeLink(file) : writeFile(file, threads, progress))
                    ? MirrorReport.Outcome.DONE_BEFORE
                    : plan.isConverted(file)
                        ? MirrorReport.Outcome.CONVERTED
                        : MirrorReport.Outcome.COPIED));
    progress.accept(1);
  }

  private boolean attempt(Entry entry, Runnable work) {
    try {
      work.run();
      return true;
    } catch (CancelledException e) {
      throw e;
    } catch (AsdfException e) {
      report.failed(e);
    } catch (IllegalArgumentException e) {
      // An option can suit some files and not others.
      report.failed(
          Faults.at(
              new MismatchException(String.valueOf(e.getMessage())), entry.location().name(), ""));
    }
    return false;
  }

  private boolean writeFile(Entry file, int threads, DoubleConsumer progress) {
    Path source = source(file);
    Path target = plan.target(file);
    OutputStamp stamp = stamp(file);
    List<String> remarks = new ArrayList<>();
    boolean isWritten =
        copy.writeFile(
            source,
            target,
            stamp,
            () -> copy.isDone(target, stamp),
            () -> false,
            staged -> {
              if (settings.verify()) {
                listed.require(file.location());
              }
              if (plan.isConverted(file)) {
                for (String line :
                    settings.converter().convert(source, staged, threads, progress)) {
                  // Without the names, what is true of many files is said once.
                  remarks.add(
                      line.replace("wrote " + staged + "; ", "")
                          .replace(staged.toString(), "the output")
                          .replace(source + ": ", ""));
                }
              } else {
                copyFile(source, staged);
              }
              if (!stamp(file).hasRecipeOf(stamp)) {
                throw new MismatchException(source + ": it changed while it was being read");
              }
            });
    remarks.forEach(remark -> report.remark(file.relative(), remark));
    return isWritten;
  }

  private OutputStamp stamp(Entry file) {
    List<String> options = new ArrayList<>(plan.isConverted(file) ? settings.options() : List.of());
    options.add("verified: " + settings.verify());
    listed.linesOf(file.location()).stream()
        .map(line -> line.entry().crc() + " " + line.entry().size())
        .forEach(options::add);
    return new OutputStamp(source(file), options, plan.target(file));
  }

  private boolean writeLink(Entry link) {
    Path text = Links.textInCopy(plan.root(), source(link));
    if (Links.leadsOut(plan.root(), source(link))) {
      report.remark(link.relative(), "a link out of the tree is kept as a link, without its data");
    } else {
      listed.require(link.location());
    }
    return copy.writeLink(plan.target(link), text);
  }

  private void writeList(Entry list) {
    Path source = source(list);
    Path target = plan.target(list);
    listed.require(list.location());
    Location base = ChecksumList.baseOf(list.location()).orElseThrow();
    OutputStamp stamp =
        new OutputStamp(List.of(), Location::parse, List.of(Links.real(source).toString()), target);
    // The text is made in the list's turn, so that of two runs the later one sees all the files.
    copy.writeFile(
        source,
        target,
        stamp,
        () -> copy.holds(target, renewed(list, base)),
        stamp::isOnOutput,
        staged -> write(new ByteArrayInputStream(renewed(list, base)), staged));
  }

  /**
   * A line changes only for a file that was written from a sound source, to the CRC it had then.
   */
  private byte[] renewed(Entry list, Location base) {
    return ChecksumList.renewed(
        list.location(),
        line ->
            plan.targetOf(base.resolve(line.name()))
                .filter(target -> !target.equals(plan.target(list)))
                .flatMap(target -> copy.lineFor(target, line.name()))
                .orElse(line));
  }

  static void copyFile(Path source, Path target) {
    try (InputStream bytes = Files.newInputStream(source)) {
      write(bytes, target);
    } catch (IOException e) {
      throw new AsdfIoException(source.toString(), e);
    }
  }

  /** Replaces a conversion that saved nothing with its source, and returns whether it did. */
  static boolean copyUnlessSmaller(Path source, Path converted) {
    try {
      if (Files.size(converted) < Files.size(source)) {
        return false;
      }
      Files.delete(converted);
    } catch (IOException e) {
      throw new AsdfIoException(converted.toString(), e);
    }
    copyFile(source, converted);
    return true;
  }

  private static void write(InputStream bytes, Path target) {
    try (AtomicOutput output = AtomicOutput.create(target, false)) {
      bytes.transferTo(Channels.newOutputStream(output.channel()));
      output.commit();
    } catch (IOException e) {
      throw new AsdfIoException(target.toString(), e);
    }
  }

  private Path source(Entry entry) {
    return entry.location().path().orElseThrow();
  }
}
