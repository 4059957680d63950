package io.github.asdf4j.spark;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.internal.abacus.CatalogFiles;
import io.github.asdf4j.astro.internal.abacus.CatalogFiles.Switches;
import io.github.asdf4j.astro.internal.abacus.Numbering;
import io.github.asdf4j.astro.internal.abacus.Product;
import io.github.asdf4j.astro.internal.abacus.Settings;
import io.github.asdf4j.astro.internal.abacus.Shard;
import io.github.asdf4j.astro.internal.abacus.TablePlan;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * The decoded halos or particles of AbacusSummit products. Each superslab is a unit, so that no
 * task opens the whole catalogue.
 */
record AbacusTables(
    Rows rows, List<String> subsamples, boolean clean, boolean units, List<String> columns)
    implements TableKind {
  private static final Switches SWITCHES =
      new Switches("setting the option 'clean' to false", "setting the option 'verify' to false");

  enum Rows {
    HALOS,
    PARTICLES,
    HALOS_IF_ANY
  }

  private record Place(List<String> subsamples, Numbering numbering) implements Serializable {}

  static AbacusTables of(CaseInsensitiveStringMap options) {
    String choice = options.getOrDefault("abacus", "");
    Rows rows =
        switch (choice.toLowerCase(Locale.ROOT)) {
          case "halos" -> Rows.HALOS;
          case "particles" -> Rows.PARTICLES;
          case "true" -> Rows.HALOS_IF_ANY;
          default ->
              throw new IllegalArgumentException(
                  "the option 'abacus' must be halos, particles or true, not '" + choice + "'");
        };
    List<String> subsamples = items(options, "subsamples").stream().distinct().sorted().toList();
    if (!List.of("A", "B").containsAll(subsamples)) {
      throw new IllegalArgumentException(
          "the option 'subsamples' must be A, B or A,B, not '" + options.get("subsamples") + "'");
    }
    return new AbacusTables(
        rows,
        subsamples.isEmpty() && rows == Rows.PARTICLES ? List.of("A") : subsamples,
        options.getBoolean("clean", true),
        options.getBoolean("units", true),
        items(options, "columns"));
  }

  private static List<String> items(CaseInsensitiveStringMap options, String name) {
    return options.containsKey(name)
        ? Stream.of(options.get(name).split(",", -1)).map(String::strip).toList()
        : List.of();
  }

  @Override
  public List<Unit> units(Listing listing, ReadOptions options) throws IOException {
    List<Unit> found = new ArrayList<>();
    Settings settings = new Settings(clean, units, subsamples, options);
    for (List<Path> product : products(listing)) {
      try (CatalogFiles files = CatalogFiles.forPlanning(options, SWITCHES)) {
        for (Shard shard :
            rows == Rows.PARTICLES
                ? Shard.ofParticles(product, files, settings)
                : Shard.ofHalos(product, files, settings)) {
          Place place = new Place(shard.subsamples(), shard.numbering());
          boolean divisible =
              shard.isDivisible(files, block -> options.verify() && Split.isCheckedWhole(block));
          found.add(new Unit(shard.file().toString(), shard.bytes(files), divisible, place));
        }
      }
    }
    return found;
  }

  /** Superslabs that are named in one folder are one product, and so is any other path. */
  private static Collection<List<Path>> products(Listing listing) throws IOException {
    Map<String, FileStatus> matches = new TreeMap<>();
    listing.matches().forEach(match -> matches.put(match.getPath().toString(), match));
    Map<String, List<Path>> products = new LinkedHashMap<>();
    matches.forEach(
        (name, match) ->
            products
                .computeIfAbsent(
                    name.replaceFirst("/halo_info_\\d+\\.asdf$", "/*"), absent -> new ArrayList<>())
                .add(HadoopPaths.of(match.getPath(), listing.hadoop())));
    return products.values();
  }

  @Override
  public OpenTable open(Unit unit, Configuration hadoop, ReadOptions options) {
    Place place = (Place) Objects.requireNonNull(unit.detail());
    Settings settings = new Settings(clean, units, place.subsamples(), options);
    CatalogFiles files = new CatalogFiles(options, SWITCHES);
    return OpenTable.of(
        () ->
            plan(Product.open(List.of(unit.file(hadoop)), files, settings, place.numbering()))
                .table(columns, options),
        List::of,
        files::close);
  }

  private TablePlan plan(Product product) {
    boolean halos = rows == Rows.HALOS || (rows == Rows.HALOS_IF_ANY && product.hasHalos());
    return halos ? product.halos() : product.particles();
  }
}
