package io.github.asdf4j.spark;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.internal.abacus.CatalogFiles;
import io.github.asdf4j.astro.internal.abacus.Numbering;
import io.github.asdf4j.astro.internal.abacus.Product;
import io.github.asdf4j.astro.internal.abacus.Settings;
import io.github.asdf4j.astro.internal.abacus.Shard;
import io.github.asdf4j.astro.internal.abacus.TablePlan;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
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
 * The decoded halos or particles of AbacusSummit products. Each path is one product, and each of
 * its superslabs is a unit, so that no task opens the whole catalogue.
 */
record AbacusTables(
    Rows rows, List<String> subsamples, boolean clean, boolean units, List<String> columns)
    implements TableKind {
  private static final String CLEANING_SWITCH = "setting the option 'clean' to false";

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
  public List<Unit> units(Listing listing) throws IOException {
    Map<String, Path> products = new TreeMap<>();
    for (FileStatus match : listing.matches()) {
      products.put(match.getPath().toString(), HadoopPaths.of(match.getPath(), listing.hadoop()));
    }
    List<Unit> found = new ArrayList<>();
    Settings settings = new Settings(clean, units, subsamples, ReadOptions.defaults());
    for (Path product : products.values()) {
      try (CatalogFiles files = new CatalogFiles(settings.reading(), CLEANING_SWITCH)) {
        for (Shard shard :
            rows == Rows.PARTICLES
                ? Shard.ofParticles(product, files, settings)
                : Shard.ofHalos(product, files, settings)) {
          Place place = new Place(shard.subsamples(), shard.numbering());
          found.add(new Unit(shard.file().toString(), shard.bytes(), place));
        }
      }
    }
    return found;
  }

  @Override
  public OpenTable open(Unit unit, Configuration hadoop, ReadOptions options) {
    Place place = (Place) Objects.requireNonNull(unit.detail());
    Settings settings = new Settings(clean, units, place.subsamples(), options);
    CatalogFiles files = new CatalogFiles(options, CLEANING_SWITCH);
    return OpenTable.of(
        () ->
            plan(Product.open(unit.file(hadoop), files, settings, place.numbering()))
                .table(columns, options),
        files::close);
  }

  private TablePlan plan(Product product) {
    boolean halos = rows == Rows.HALOS || (rows == Rows.HALOS_IF_ANY && product.hasHalos());
    return halos ? product.halos() : product.particles();
  }
}
