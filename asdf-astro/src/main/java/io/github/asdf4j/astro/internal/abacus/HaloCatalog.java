package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Superslabs, one after another, each scaled by its own header. */
final class HaloCatalog implements Product {
  private static final String REDSHIFTS = "/TimeSliceRedshiftsPrev";

  private final List<Superslab> superslabs = new ArrayList<>();

  /** In the order of the particle table: all of A, then all of B. */
  private final List<Subsample> subsamples = new ArrayList<>();

  private final Settings settings;
  private final Numbering numbering;

  HaloCatalog(List<DataFile> files, Settings settings, Numbering numbering) {
    this.numbering = numbering;
    this.settings = settings;
    files.forEach(file -> superslabs.add(new Superslab(file, settings.clean())));
    IndexCache cache = new IndexCache();
    for (String sample : settings.subsamples()) {
      long firstHalo = numbering.firstHalo();
      for (Superslab superslab : superslabs) {
        subsamples.add(new Subsample(superslab, sample, firstHalo, cache));
        firstHalo += superslab.rows();
      }
    }
  }

  private static Header header(Superslab superslab) {
    Header header = superslab.halos.header();
    return Optional.ofNullable(superslab.cleaning)
        .flatMap(cleaning -> cleaning.header().node().find(REDSHIFTS))
        .map(redshifts -> new Header(header.file(), header.node().with(REDSHIFTS, redshifts)))
        .orElse(header);
  }

  @Override
  public TablePlan halos() {
    // An empty superslab may not tell how wide its columns are.
    Superslab model =
        superslabs.stream().filter(slab -> slab.rows() > 0).findFirst().orElse(superslabs.get(0));
    Map<String, Stored> stored = model.halos.columns();
    if (model.cleaning != null) {
      model.cleaning.columns().forEach(stored::putIfAbsent);
    }
    return TablePlan.join(superslabs.stream().map(slab -> halos(slab, stored)).toList());
  }

  private TablePlan halos(Superslab superslab, Map<String, Stored> stored) {
    Header header = header(superslab);
    HaloColumns columns = new HaloColumns(stored, header, settings.units());
    if (settings.clean()) {
      columns.addCleaning(settings.subsamples());
    }
    List<Recipe> recipes = columns.recipes();
    for (String sample : settings.subsamples()) {
      recipes.add(starts(sample));
      recipes.add(counts(sample));
    }
    return new TablePlan(
        recipes, name -> !HaloColumns.HISTORIES.contains(name), List.of(superslab), header);
  }

  private Recipe starts(String sample) {
    return Recipe.of(
        new Stored("npstart" + sample, Kind.UINT64, 1),
        "",
        "First row of the halo's subsample " + sample + " in the particle table",
        List.of(),
        (batch, into) -> {
          int place = place(sample, batch);
          Long given = numbering.firstParticles().get(sample);
          long before =
              given != null ? given : subsamples.stream().limit(place).mapToLong(Part::rows).sum();
          subsamples.get(place).forEachHalo(batch, (start, count) -> into.putLong(before + start));
        });
  }

  private Recipe counts(String sample) {
    return Recipe.of(
        new Stored("npout" + sample, Kind.UINT32, 1),
        "",
        "Rows of the halo's subsample " + sample + " in the particle table",
        List.of(),
        (batch, into) ->
            subsamples
                .get(place(sample, batch))
                .forEachHalo(batch, (start, count) -> into.putInt((int) count)));
  }

  private int place(String sample, Batch batch) {
    return settings.subsamples().indexOf(sample) * superslabs.size()
        + superslabs.indexOf((Superslab) batch.part());
  }

  @Override
  public TablePlan particles() {
    if (subsamples.isEmpty()) {
      throw new MismatchException(
          superslabs.get(0).halos.path()
              + ": choose the particles' subsamples first, as withSubsamples(\"A\")");
    }
    return TablePlan.join(subsamples.stream().map(HaloCatalog::particles).toList());
  }

  private static TablePlan particles(Subsample subsample) {
    Header header = header(subsample.superslab);
    List<Recipe> recipes = ParticleColumns.rvint(header);
    recipes.addAll(ParticleColumns.packedPid(ParticleColumns.PACKED_PID, header));
    recipes.add(Recipe.copy(ParticleColumns.HALO, "", "Row of the particle's halo"));
    return new TablePlan(recipes, ParticleColumns.DEFAULTS::contains, List.of(subsample), header);
  }
}
