package io.github.asdf4j.convert.internal.registry;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.astro.internal.rows.Inferring;
import io.github.asdf4j.compression.internal.zarr.ZarrTimes;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.TableChoice;
import io.github.asdf4j.convert.internal.zarr.ZarrFormat;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The table that some pointers mean in a file of any format.
 *
 * @param inspector sees the file each time that it is opened
 */
public record TableSource(
    Location file,
    List<String> pointers,
    ReadOptions options,
    BiConsumer<Input, TableChoice> inspector)
    implements Scan.Source, Inferring {
  private static final String ASDF = ".asdf";
  private static final Pattern PART =
      Pattern.compile(
          "(?s)[^.].*\\.asdf|[^._].*(\\.(?:parquet|e?csv|tsv|fits?|fts|np[yz]))(?:\\.gz)?");

  public static List<Scan.Source> of(
      List<Location> files,
      List<String> pointers,
      ReadOptions options,
      BiConsumer<Input, TableChoice> inspector) {
    Map<String, Map.Entry<String, String>> times = new ConcurrentHashMap<>();
    BiConsumer<Input, TableChoice> both =
        inspector.andThen((input, choice) -> requireSameTimes(input, choice.table(), times));
    return files.stream()
        .<Scan.Source>map(file -> new TableSource(file, pointers, options, both))
        .toList();
  }

  /**
   * Zarr's dates and durations are plain counts to a scan, which would mix seconds with days.
   *
   * @param seen the type of each column, and the first file that had it
   */
  private static void requireSameTimes(
      Input input, Table table, Map<String, Map.Entry<String, String>> seen) {
    for (Column column : table.columns()) {
      String type;
      try {
        type = ZarrTimes.typeOf(column.values()).orElse("of no Zarr time type");
      } catch (AsdfException unreadable) {
        // It stops only a scan that uses it.
        continue;
      }
      Map.Entry<String, String> first =
          seen.putIfAbsent(column.name(), Map.entry(type, input.root().file()));
      if (first != null && !first.getKey().equals(type)) {
        throw input
            .root()
            .mismatch(
                "its column %s is %s, but that of %s is %s"
                    .formatted(column.name(), type, first.getValue(), first.getKey()));
      }
    }
  }

  /** Whether a place stands for the files in it, as a Zarr store does not. */
  public static boolean isFolderOfFiles(Location place) {
    return place.isFolder() && !isStore(place);
  }

  /** Whether a place is named as a Zarr store, which is one input of many files. */
  public static boolean isStore(Location place) {
    return new ZarrFormat().isNamedBy(place.fileName());
  }

  /** The places, with each folder's {@link #parts} in its stead. */
  public static List<Location> files(List<Location> places) {
    List<Location> files = new ArrayList<>();
    for (Location place : places) {
      if (!files.addAll(isFolderOfFiles(place) ? parts(place) : List.of(place))) {
        throw new MismatchException(
            place + ": there is no .asdf file in this folder, nor any other table");
      }
    }
    return files;
  }

  /**
   * A folder's visible {@code .asdf} files or, if it has none, its tables of one other format, in
   * name order. As in Spark, the names of those do not start with an underscore.
   */
  public static List<Location> parts(Location folder) {
    Map<String, List<Location>> byFormat = new TreeMap<>();
    for (Location entry : folder.list()) {
      Matcher name = PART.matcher(entry.fileName().toLowerCase(Locale.ROOT));
      if (name.matches()) {
        byFormat
            .computeIfAbsent(
                Objects.requireNonNullElse(name.group(1), ASDF), key -> new ArrayList<>())
            .add(entry);
      }
    }
    if (byFormat.size() > 1 && !byFormat.containsKey(ASDF)) {
      throw new MismatchException(
          folder
              + ": this folder mixes "
              + String.join(" and ", byFormat.keySet())
              + " files; name the files to read");
    }
    return byFormat.getOrDefault(ASDF, byFormat.values().stream().findFirst().orElse(List.of()));
  }

  @Override
  public String name() {
    return file.name();
  }

  @Override
  public boolean infersTypes() {
    return file.fileName().matches("(?is).*\\.[ct]sv(\\.gz)?");
  }

  @Override
  public Scan.Opened open() {
    Input input = Formats.open(file, options);
    try {
      TableChoice choice =
          new TableChoice(input.root(), pointers.stream().map(input.root()::at).toList());
      Table table = choice.table();
      inspector.accept(input, choice);
      return new Scan.Opened(table, input.root().node(), input::close);
    } catch (RuntimeException e) {
      input.close();
      throw e;
    }
  }
}
