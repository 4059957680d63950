package io.github.asdf4j.internal.validate;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.internal.io.AuroraLists;
import io.github.asdf4j.internal.io.Cksum;
import io.github.asdf4j.internal.io.FileTree;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What some {@link ChecksumList}s say of the files that they name. Any thread may ask. */
public final class ListedFiles {
  /** One line, with its list and the file that it names. */
  public record Line(Location list, Location file, ChecksumList.Entry entry) {
    /** Aurora lists a file again if a restart writes it again, which outdates the other line. */
    private boolean mayBeOutdated() {
      return !ChecksumList.baseOf(list).equals(list.parent());
    }

    private Optional<String> mismatch(long crc, long size) {
      String lists = list.fileName() + " lists ";
      return entry.size() != size
          ? Optional.of(lists + entry.size() + " bytes, but the file has " + size)
          : Optional.of(lists + "the CRC " + entry.crc() + ", but the file has " + crc)
              .filter(message -> entry.crc() != crc);
    }
  }

  private final Map<String, List<Line>> byList = new HashMap<>();
  private final Map<String, List<Line>> byFile = new HashMap<>();
  private final Map<Location, AsdfException> damaged = new LinkedHashMap<>();

  private ListedFiles(Stream<Location> lists, String ending) {
    lists.forEach(list -> add(list, ending));
  }

  /** From the lists in a tree, and those of a simulation that the tree is a part of. */
  public static ListedFiles ofTree(Location root, List<FileTree.Entry> tree) {
    Stream<Location> inside = tree.stream().map(FileTree.Entry::location);
    Stream<Location> above = root.parent().stream().flatMap(up -> ofSimulation(up, name -> true));
    return new ListedFiles(Stream.concat(inside.filter(ListedFiles::isList), above), "");
  }

  /** From the list beside a file, and those of its column of a simulation. */
  public static ListedFiles ofFile(Location file) {
    return new ListedFiles(listsNear(file), file.fileName());
  }

  /**
   * The lines of the simulation that an absolute folder is a part of; for a column's folder, those
   * of that column.
   *
   * @throws AsdfException if a list is damaged
   */
  public static Stream<Line> linesOfSimulation(Location folder) {
    Predicate<String> column =
        AuroraLists.isColumn(folder) ? folder.fileName()::equals : any -> true;
    return ofSimulation(folder, column)
        .flatMap(
            list -> {
              Location base = ChecksumList.baseOf(list).orElseThrow();
              return ChecksumList.entries(list).stream()
                  .map(entry -> new Line(list, base.resolve(entry.name()).absolute(), entry));
            });
  }

  /** Whether there is a list at a place. */
  public static boolean isList(Location file) {
    return ChecksumList.baseOf(file).isPresent() && isFile(file);
  }

  /** A pipe is none, and would never be read to its end. */
  private static boolean isFile(Location place) {
    return place.path().map(Files::isRegularFile).orElseGet(place::exists);
  }

  private static Stream<Location> listsNear(Location file) {
    Location folder = file.parent().orElse(null);
    if (folder == null) {
      return Stream.empty();
    }
    return Stream.concat(
        Stream.of(file.sibling(ChecksumList.NAME)).filter(ListedFiles::isList),
        AuroraLists.isColumn(folder)
            ? ofSimulation(folder, folder.fileName()::equals)
            : Stream.empty());
  }

  private static Stream<Location> ofSimulation(Location start, Predicate<String> column) {
    return AuroraLists.above(start, column).filter(ListedFiles::isList);
  }

  private void add(Location list, String ending) {
    List<Line> lines = new ArrayList<>();
    if (byList.putIfAbsent(key(list), lines) != null) {
      return;
    }
    Location base = ChecksumList.baseOf(list).orElseThrow();
    try {
      for (ChecksumList.Entry entry :
          ChecksumList.entries(list, ending, fault -> damaged.putIfAbsent(list, fault))) {
        Line line = new Line(list, base.resolve(entry.name()).absolute(), entry);
        // No list can hold its own checksum.
        if (!key(line.file).equals(key(list))) {
          lines.add(line);
          byFile.computeIfAbsent(key(line.file), name -> new ArrayList<>(1)).add(line);
        }
      }
    } catch (AsdfException e) {
      damaged.putIfAbsent(list, e);
    } catch (InvalidPathException e) {
      String reason = "it names " + e.getInput() + ", which is no path in this locale or system";
      damaged.putIfAbsent(list, new AsdfIoException(list.name(), new IOException(reason, e)));
    }
  }

  private static String key(Location place) {
    return place.absolute().name();
  }

  /** The lines that name a file. */
  public List<Line> linesOf(Location file) {
    return byFile.getOrDefault(key(file), List.of());
  }

  /** Whether {@link #ofFile} finds all the lines that name a file. */
  boolean isOnlyListedNearby(Location file) {
    List<String> near = listsNear(file).map(ListedFiles::key).toList();
    return linesOf(file).stream().allMatch(line -> near.contains(key(line.list)));
  }

  /** The sound lines of a list. */
  public List<Line> linesIn(Location list) {
    return byList.getOrDefault(key(list), List.of());
  }

  /** The names in a list at which there is nothing. */
  public List<String> absentFrom(Location list) {
    return linesIn(list).stream()
        .filter(line -> !line.file.exists())
        .map(line -> line.entry.name())
        .distinct()
        .toList();
  }

  /** Why a list cannot be read in full, if so. */
  public Optional<AsdfException> damageOf(Location list) {
    return Optional.ofNullable(damaged.get(list));
  }

  /**
   * Compares a file with its lines.
   *
   * @return how it differs from them
   * @throws AsdfException if it has none, and the line may be lost in a damaged list
   */
  public List<String> mismatches(Location file) {
    List<Line> lines = linesOf(file);
    if (lines.isEmpty()) {
      damaged.forEach((list, damage) -> requireOutOfReach(file, list, damage));
    }
    if (lines.isEmpty() || !isFile(file)) {
      return List.of();
    }
    try (ByteSource source = file.open()) {
      long crc = Cksum.of(source);
      long size = source.size();
      boolean hasLatest =
          lines.stream().anyMatch(at -> at.mayBeOutdated() && at.mismatch(crc, size).isEmpty());
      return lines.stream()
          .filter(line -> !(hasLatest && line.mayBeOutdated()))
          .flatMap(line -> line.mismatch(crc, size).stream())
          .toList();
    }
  }

  private static void requireOutOfReach(Location file, Location list, AsdfException damage) {
    if (!isList(file) && listsNear(file).anyMatch(near -> key(near).equals(key(list)))) {
      throw damage;
    }
  }

  /** Throws unless a file is as its lines say. */
  public void require(Location file) {
    List<String> mismatches = mismatches(file);
    if (!mismatches.isEmpty()) {
      throw Faults.at(new DamagedFileException(mismatches.get(0)), file.name(), "");
    }
  }

  /** Checks a file for {@code validate}. */
  static void check(Location file, Findings findings) {
    findings.attempt(
        "",
        () -> {
          if (file.path().filter(path -> !Files.isRegularFile(path)).isPresent()) {
            return;
          }
          ListedFiles listed = ofFile(file);
          listed.mismatches(file).forEach(message -> findings.problem("", message));
          if (listed.linesOf(file).isEmpty() && !listed.byList.isEmpty()) {
            boolean isBeside = listed.byList.containsKey(key(file.sibling(ChecksumList.NAME)));
            String lists = isBeside ? ChecksumList.NAME : "the folder " + AuroraLists.FOLDER;
            findings.warning("", lists + " does not list this file");
          }
        });
  }
}
