package io.github.asdf4j.cli.inspect;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Output;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.io.FileTree;
import io.github.asdf4j.spi.Location;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Says in a few lines what the ASDF and FITS files below a folder are or, without any, the tables.
 * It reads only trees.
 */
final class FolderSummary {
  private static final int MAX_LINES = 40;
  private static final int MAX_FILES_BY_NAME = 20;
  private static final int MAX_FAULTS = 10;
  private static final Pattern READ = Pattern.compile("(?is).*\\.(asdf|fits|fit|fts)(\\.gz)?");
  private static final Pattern TABLES =
      Pattern.compile("(?is).*\\.(parquet|e?csv|tsv|np[yz])(\\.gz)?");
  private static final Pattern COLUMN_OF_BOX = Pattern.compile("(?<![^/])col(umn)?\\d+/$");

  /** One file, at a path from the folder. */
  private record Seen(
      String path,
      long bytes,
      String format,
      @Nullable KnownProduct product,
      @Nullable AsdfException fault) {
    String folder() {
      return path.substring(0, path.lastIndexOf('/') + 1);
    }

    /** Rows add up within this. Those of two folders may describe the same particles. */
    List<String> table() {
      return List.of(COLUMN_OF_BOX.matcher(folder()).replaceFirst(""), dataSet());
    }

    String kind() {
      return product == null ? format : product.kind();
    }

    String dataSet() {
      return product == null ? format : product.ofDataSet().words();
    }
  }

  /** The files that share a line. */
  private record Group(List<Seen> files) {
    /** The file, or the deepest folder that holds them all. */
    String path() {
      String common = files.size() == 1 ? files.get(0).path : files.get(0).folder();
      for (Seen file : files) {
        while (!file.path.startsWith(common)) {
          common = common.substring(0, common.lastIndexOf('/', common.length() - 2) + 1);
        }
      }
      return common.isEmpty() ? "./" : common;
    }

    long bytes() {
      return files.stream().mapToLong(Seen::bytes).sum();
    }

    /** What is true of them all, with their rows added up. */
    Optional<KnownProduct> product() {
      KnownProduct first = files.get(0).product;
      if (first == null) {
        return Optional.empty();
      }
      Map<String, Object> facts = new LinkedHashMap<>(first.facts());
      for (Seen file : files.subList(1, files.size())) {
        Map<String, Object> own = file.product == null ? Map.of() : file.product.facts();
        facts.entrySet().removeIf(fact -> !add(fact, own.get(fact.getKey())));
      }
      if (files.stream().map(Seen::table).distinct().count() > 1) {
        facts.keySet().removeIf(KnownProduct::isCount);
      }
      return Optional.of(new KnownProduct(first.kind(), facts, first.isPacked()));
    }

    private static boolean add(Map.Entry<String, Object> fact, @Nullable Object other) {
      if (KnownProduct.isCount(fact.getKey()) && other instanceof Long more) {
        fact.setValue((Long) fact.getValue() + more);
        return true;
      }
      return fact.getValue().equals(other);
    }
  }

  private final String name;
  private final String noun;
  private final List<Seen> files;
  private final long others;
  private final List<AsdfException> faults = new ArrayList<>();

  FolderSummary(Location folder, ReadOptions options) {
    name = folder.name();
    List<FileTree.Entry> all =
        FileTree.visible(folder, faults::add).stream()
            .filter(entry -> entry.kind() == FileTree.Kind.FILE)
            .toList();
    boolean hasOwn = all.stream().anyMatch(entry -> isToBeRead(entry, READ));
    List<FileTree.Entry> read =
        all.stream().filter(entry -> isToBeRead(entry, hasOwn ? READ : TABLES)).toList();
    noun = hasOwn ? "ASDF or FITS file" : "table file";
    others = (long) all.size() - read.size();
    Seen[] seen = new Seen[read.size()];
    Workers.forEach(
        options.threads(), seen.length, i -> seen[(int) i] = see(read.get((int) i), options));
    files = List.of(seen);
    files.stream().map(Seen::fault).filter(Objects::nonNull).forEach(faults::add);
  }

  /** Opening a pipe would wait for a writer. */
  private static boolean isToBeRead(FileTree.Entry entry, Pattern names) {
    return names.matcher(entry.relative()).matches()
        && entry
            .location()
            .path()
            .filter(path -> Files.exists(path) && !Files.isRegularFile(path))
            .isEmpty();
  }

  private static Seen see(FileTree.Entry entry, ReadOptions options) {
    long bytes = 0;
    try {
      bytes = entry.location().size();
      try (Import input = Import.open(entry.location(), options)) {
        Matcher table = TABLES.matcher(entry.relative());
        String format =
            table.matches()
                ? table.group(1).toUpperCase(Locale.ROOT)
                : input.file().isPresent() ? "ASDF" : "FITS";
        return new Seen(
            entry.relative(), bytes, format, KnownProduct.of(input.tree()).orElse(null), null);
      }
    } catch (CancelledException e) {
      throw e;
    } catch (AsdfException e) {
      return new Seen(entry.relative(), bytes, "cannot be read", null, e);
    }
  }

  /** The finest grouping that stays short. */
  private List<Group> groups() {
    List<Function<Seen, Object>> keys =
        List.of(
            file -> files.size() <= MAX_FILES_BY_NAME ? file.path : file.table(),
            Seen::dataSet,
            Seen::kind);
    Map<Object, List<Seen>> groups = new LinkedHashMap<>();
    for (Function<Seen, Object> key : keys) {
      groups.clear();
      files.forEach(
          file -> groups.computeIfAbsent(key.apply(file), absent -> new ArrayList<>()).add(file));
      if (groups.size() <= MAX_LINES) {
        break;
      }
    }
    return groups.values().stream().map(Group::new).toList();
  }

  void printJson(Output out) {
    List<Map<String, Object>> groups = new ArrayList<>();
    for (Group group : groups()) {
      Seen first = group.files.get(0);
      groups.add(
          Json.object(
              "path", group.path(),
              "files", group.files.size(),
              "bytes", group.bytes(),
              "product", group.product().map(KnownProduct::json).orElse(null),
              "faulty", first.fault == null ? null : true));
    }
    Json.line(
        out,
        Json.object(
            "folder", name,
            "files", files.size(),
            "bytes", new Group(files).bytes(),
            "other_files", others,
            "groups", groups));
  }

  void printText(Output out) {
    List<Group> groups = groups();
    List<Seen> known = files.stream().filter(file -> file.product != null).toList();
    Optional<KnownProduct> whole = known.isEmpty() ? Optional.empty() : whole(known);
    whole.ifPresent(product -> out.line(Text.safe(product.line())));
    String count =
        files.isEmpty()
            ? "no ASDF or FITS files"
            : Describe.count(files.size(), noun)
                + " of "
                + Describe.bytes((double) new Group(files).bytes());
    out.line(
        Text.safe(name)
            + ": "
            + count
            + (others == 0 ? "" : ", and " + Describe.count(others, "other file")));
    if (groups.isEmpty()) {
      return;
    }
    Listing listing = new Listing("lrrl");
    for (Group group : groups.subList(0, Math.min(groups.size(), MAX_LINES))) {
      listing.add(
          group.path(),
          Describe.count(group.files.size(), "file"),
          Describe.bytes((double) group.bytes()),
          group.product().map(one -> one.without(whole).words()).orElse(group.files.get(0).format));
    }
    out.line("");
    listing.print(out);
    if (groups.size() > MAX_LINES) {
      out.line("… " + Describe.count(groups.size() - MAX_LINES, "more kind"));
    }
    out.line("\nName a file or a folder below this one to see more.");
  }

  /** What all the known products have in common, if they are of one suite or mission. */
  private static Optional<KnownProduct> whole(List<Seen> known) {
    KnownProduct shared = new Group(known).product().orElseThrow();
    String suite = shared.kind().split(" ", 2)[0];
    if (!known.stream().allMatch(file -> file.kind().startsWith(suite + " "))) {
      return Optional.empty();
    }
    boolean oneKind = known.stream().map(Seen::kind).distinct().count() == 1;
    if (!oneKind && shared.facts().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        oneKind ? shared : new KnownProduct(suite + " files", shared.facts(), shared.isPacked()));
  }

  /** Reports the first few, and counts the rest. */
  void reportFaults(Console console) {
    faults.stream().limit(MAX_FAULTS).forEach(console::fault);
    if (faults.size() > MAX_FAULTS) {
      console.note((faults.size() - MAX_FAULTS) + " more cannot be read");
    }
  }
}
