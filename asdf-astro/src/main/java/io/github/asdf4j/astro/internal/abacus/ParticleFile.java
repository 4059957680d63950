package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** One file of particles, without halos. */
final class ParticleFile implements Product {
  private final DataFile file;
  private final Header header;
  private final List<Recipe> recipes = new ArrayList<>();
  private final Supplier<List<Part>> parts;

  ParticleFile(DataFile file) {
    this.file = file;
    header = file.header();
    Set<String> names = file.columns().keySet();
    if (names.contains(Pack9.RECORDS.name())) {
      recipes.addAll(ParticleColumns.plain(false));
      parts = new Pack9(file, header)::parts;
      return;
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
    if (recipes.isEmpty()) {
      throw new MismatchException(
          file.path()
              + ": this is no AbacusSummit halo or particle file, as /data has none of N, rvint,"
              + " packedpid, pid and pack9");
    }
    parts = () -> List.of(file.part(recipes.get(0).inputs().get(0).name()));
  }

  @Override
  public boolean hasHalos() {
    return false;
  }

  @Override
  public TablePlan halos() {
    throw new MismatchException(file.path() + ": this file has particles, but no halos");
  }

  @Override
  public TablePlan particles() {
    return new TablePlan(recipes, ParticleColumns.DEFAULTS::contains, parts.get(), header);
  }
}
