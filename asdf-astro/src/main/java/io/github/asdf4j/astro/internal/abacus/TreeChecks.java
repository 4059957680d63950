package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Block;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.internal.io.AuroraLists;
import io.github.asdf4j.internal.io.Cksum;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.internal.validate.ChecksumList;
import io.github.asdf4j.internal.validate.ChecksumList.Entry;
import io.github.asdf4j.internal.validate.ListedFiles;
import io.github.asdf4j.internal.validate.ListedFiles.Line;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides whether a file's tree is sound, which no MD5 tells. The CRC in the folder's list does, at
 * the cost of the whole file, so it is computed only if no neighbouring superslab says the same.
 */
final class TreeChecks {
  private static final List<String> LAYOUT = List.of("/source", "/datatype", "/byteorder");

  private final CatalogFiles files;

  /** The files that have passed, with the CRC that the last list gives them. */
  private final Map<Location, OptionalLong> passed = new ConcurrentHashMap<>();

  private final Set<Location> passedWhole = new HashSet<>();
  private final Map<Location, Map<String, List<Entry>>> lists = new HashMap<>();
  private final Map<Location, NavigableSet<String>> series = new HashMap<>();
  private final Map<Location, List<Object>> claims = new HashMap<>();
  private final Map<Location, Map<Location, List<Entry>>> simulations = new HashMap<>();

  TreeChecks(CatalogFiles files) {
    this.files = files;
  }

  /** The lines of an AbacusAurora simulation for a folder and its {@code col} folders, by file. */
  synchronized Map<Location, List<Entry>> listedBySimulation(Location folder) {
    return simulations.computeIfAbsent(
        folder.absolute(),
        place ->
            ListedFiles.linesOfSimulation(place)
                .filter(line -> AuroraFolders.isIn(place, line.file()))
                .collect(
                    Collectors.groupingBy(
                        Line::file, Collectors.mapping(Line::entry, Collectors.toList()))));
  }

  /** Only these folders are worth a search for a simulation above them. */
  private Map<Location, List<Entry>> aurora(Location folder) {
    Location place = folder.absolute();
    return AuroraLists.isColumn(place) || place.name().matches(".*[/\\\\]lightcone([/\\\\].*)?")
        ? listedBySimulation(place)
        : Map.of();
  }

  /** The lines of the list in a folder, by name; none if it has no list. */
  synchronized Map<String, List<Entry>> listed(Location folder) {
    return lists.computeIfAbsent(
        folder.resolve(ChecksumList.NAME),
        list ->
            list.exists()
                ? ChecksumList.entries(list).stream().collect(Collectors.groupingBy(Entry::name))
                : Map.of());
  }

  /** Throws if the file is not the one that its folder lists. */
  void check(Location file) {
    if (files.options().verify() && !passed.containsKey(file)) {
      checkOnce(file);
    }
  }

  private synchronized void checkOnce(Location file) {
    if (passed.containsKey(file)) {
      return;
    }
    OptionalLong crc = OptionalLong.empty();
    for (List<Entry> lines : listings(file)) {
      crc = OptionalLong.of(lines.get(lines.size() - 1).crc());
      long size = file.size();
      if (lines.stream().noneMatch(line -> line.size() == size)) {
        throw changed(file, lines.get(lines.size() - 1).size() + " bytes", size);
      } else if (neighbours(file).noneMatch(other -> agree(file, other))) {
        checkWhole(file);
      }
    }
    passed.put(file, crc);
  }

  /** The CRC that is listed for a file which has been checked. */
  OptionalLong listedCrc(Location file) {
    return passed.getOrDefault(file, OptionalLong.empty());
  }

  /** Whether only the listed CRC, which costs the whole file, covers a block. */
  boolean needsCrc(Location file, Block block) {
    return files.options().verify()
        && block.checksum().isEmpty()
        && !block.label().equals("ncdx")
        && !listings(file).isEmpty();
  }

  /** Throws if the file lacks the CRC that is listed. */
  synchronized void checkWhole(Location file) {
    if (passedWhole.contains(file)) {
      return;
    }
    try (ByteSource source = file.open()) {
      long crc = Cksum.of(source);
      for (List<Entry> lines : listings(file)) {
        if (lines.stream().noneMatch(line -> line.crc() == crc)) {
          throw changed(file, "the CRC " + lines.get(lines.size() - 1).crc(), crc);
        }
      }
    }
    passedWhole.add(file);
  }

  /** The file must match one line of each. AbacusAurora lists a file again after a restart. */
  private List<List<Entry>> listings(Location file) {
    List<List<Entry>> all = new ArrayList<>();
    Location folder = file.parent().orElse(null);
    if (folder != null) {
      listed(folder)
          .getOrDefault(file.fileName(), List.of())
          .forEach(line -> all.add(List.of(line)));
      Optional.ofNullable(aurora(folder).get(file.absolute())).ifPresent(all::add);
    }
    return all;
  }

  private AsdfException changed(Location file, String listed, long found) {
    boolean beside = listed(file.parent().orElseThrow()).containsKey(file.fileName());
    return Faults.with(
        Faults.at(
            new DamagedFileException(
                (beside ? ChecksumList.NAME : "the simulation's folder of checksums")
                    + " lists "
                    + listed
                    + ", but the file has "
                    + found),
            file.toString(),
            ""),
        Remedy.SKIP_CHECKS);
  }

  /** The files before and after, among those whose names differ only in their own number. */
  private Stream<Location> neighbours(Location file) {
    Location folder = file.parent().orElseThrow();
    String name = file.fileName();
    String number = aurora(folder).isEmpty() ? "\\d+" : "\\d+(?=\\.asdf$)";
    String pattern = name.replaceFirst(number, "#");
    NavigableSet<String> names =
        series.computeIfAbsent(
            folder.resolve(pattern),
            absent ->
                Stream.concat(
                        listed(folder).keySet().stream(),
                        aurora(folder).keySet().stream().map(Location::fileName))
                    .filter(other -> other.replaceFirst(number, "#").equals(pattern))
                    .collect(Collectors.toCollection(TreeSet::new)));
    return Stream.of(names.lower(name), names.higher(name))
        .filter(Objects::nonNull)
        .map(folder::resolve);
  }

  private boolean agree(Location file, Location other) {
    try {
      return claims(file).equals(claims(other));
    } catch (CancelledException e) {
      throw e;
    } catch (AsdfException e) {
      // A file that is absent or cannot be read vouches for nothing.
      return false;
    }
  }

  /** What superslabs share and values depend on: the box, and how each column is stored. */
  private List<Object> claims(Location file) {
    return claims.computeIfAbsent(
        file.absolute(), absent -> files.withUnchecked(file, open -> claims(file, open.tree())));
  }

  private static List<Object> claims(Location file, Node tree) {
    Header header = Header.of(file, tree);
    List<Object> claims = new ArrayList<>(List.of(header.box()));
    for (AuroraProduct product : header.aurora()) {
      Stream.of(product.layoutKey, "NP", "ScaleFactor")
          .forEach(key -> claims.add(header.node().find("/" + key).map(Header::comparable)));
      // No other column would show that the number of rows is wrong.
      NdArray rows = tree.at("/data/" + product.key()).asArray();
      claims.add(rows.block().map(all -> all.decodedSize() - rows.size() * rows.datatype().size()));
    }
    if (tree.find("/data").orElse(null) instanceof MappingNode data) {
      data.asMap()
          .forEach(
              (name, column) -> {
                claims.add(name);
                LAYOUT.forEach(key -> claims.add(column.find(key).map(Header::comparable)));
              });
    }
    return claims;
  }
}
