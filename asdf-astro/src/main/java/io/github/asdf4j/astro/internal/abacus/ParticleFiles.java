package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Files of particles, without halos. */
final class ParticleFiles implements Product {
  private final Location first;
  private final List<Supplier<TablePlan>> plans;

  ParticleFiles(List<DataFile> files) {
    first = files.get(0).path();
    plans = files.stream().map(ParticleFiles::plan).toList();
  }

  /** The rows are counted only when the plan is asked for. */
  private static Supplier<TablePlan> plan(DataFile file) {
    Header header = file.header();
    Set<String> names = file.columns().keySet();
    List<Recipe> recipes = new ArrayList<>();
    Predicate<String> isDefault = ParticleColumns.DEFAULTS::contains;
    if (names.contains(Pack9.RECORDS.name())) {
      Pack9 records = new Pack9(file, header);
      return () -> new TablePlan(ParticleColumns.plain(false), isDefault, records.parts(), header);
    }
    if (names.containsAll(ParticleColumns.DEFAULTS)) {
      recipes.addAll(ParticleColumns.plain(true));
    } else {
      if (names.contains(ParticleColumns.RVINT.name())) {
        recipes.addAll(ParticleColumns.rvint(header));
      }
      // Time slices call their packed words "pid".
      String words = names.contains("packedpid") ? "packedpid" : "pid";
      if (names.contains(words)) {
        recipes.addAll(ParticleColumns.packedPid(new Stored(words, Kind.UINT64, 1), header));
      }
    }
    if (names.contains(Superslab.COUNT)) {
      throw new MismatchException(file.path() + ": halos cannot be joined to files of particles");
    } else if (recipes.isEmpty()) {
      throw new MismatchException(
          file.path()
              + ": this is no AbacusSummit halo or particle file, as /data has none of N, rvint,"
              + " packedpid, pid and pack9");
    }
    String counted = recipes.get(0).inputs().get(0).name();
    return () -> new TablePlan(recipes, isDefault, List.of(file.part(counted)), header);
  }

  @Override
  public boolean hasHalos() {
    return false;
  }

  @Override
  public TablePlan halos() {
    throw new MismatchException(first + ": this file has particles, but no halos");
  }

  @Override
  public TablePlan particles() {
    return TablePlan.join(plans.stream().map(Supplier::get).toList());
  }
}
