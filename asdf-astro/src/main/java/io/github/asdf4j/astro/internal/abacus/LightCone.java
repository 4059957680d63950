package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import java.nio.ByteBuffer;
import java.util.List;

/** One redshift of a halo light cone, which is clean already and has only subsample A. */
final class LightCone implements Product {
  static final Stored ORIGIN = new Stored("origin", Kind.INT8, 1);

  private static final Stored POS_AVG = new Stored("pos_avg", Kind.FLOAT32, 3);

  private final DataFile file;
  private final Settings settings;
  private final Part halos;

  LightCone(DataFile file, Settings settings) {
    if (settings.subsamples().contains("B")) {
      throw new MismatchException(file.path() + ": a halo light cone has only subsample A");
    }
    this.file = file;
    this.settings = settings;
    halos = file.part(ORIGIN.name());
  }

  @Override
  public TablePlan halos() {
    return new TablePlan(file, this::haloSection);
  }

  private Section haloSection() {
    Header header = file.header().noting(true, settings.units());
    HaloColumns columns = new HaloColumns(file.columns(), header, settings.units());
    columns.copy("N_interp", "", "Particles in the halo as it crosses the light cone");
    columns.copy("index_halo", "", "Index of the halo in its redshift's catalogue");
    columns.copy("redshift_interp", "", "Redshift at which the halo crosses the light cone");
    columns.copy("pos_avg", Recipe.LENGTH, "Mean position of the halo's particles");
    columns.copy("vel_avg", Recipe.SPEED, "Mean velocity of the halo's particles");
    columns.add(crossing("pos", Recipe.LENGTH, "Position on the light cone"));
    columns.add(crossing("vel", Recipe.SPEED, "Velocity on the light cone"));
    columns.add(
        Recipe.of(
            ORIGIN,
            "",
            "The copy of the box that the halo is in",
            List.of(ORIGIN),
            (batch, into) -> {
              ByteBuffer stored = batch.bytes(ORIGIN);
              while (stored.hasRemaining()) {
                into.put((byte) Math.floorMod(stored.get(), 3));
              }
            }));
    List<Recipe> recipes = columns.recipes();
    recipes.add(HaloColumns.ROW);
    Part numbered = halos.with(ParticleColumns.HALO, HaloColumns::number);
    return Section.of(
        recipes, name -> !name.equals(HaloColumns.ROW.name()), List.of(numbered), header);
  }

  /** The particles' mean where there is one, and otherwise the interpolated value. */
  private static Recipe crossing(String stem, String unit, String description) {
    Stored interpolated = new Stored(stem + "_interp", Kind.FLOAT32, 3);
    Stored mean = new Stored(stem + "_avg", Kind.FLOAT32, 3);
    return Recipe.floats(
        interpolated.name(),
        3,
        unit,
        description,
        List.of(interpolated, mean, POS_AVG),
        batch -> {
          float[] values = batch.floats(interpolated);
          float[] places = batch.floats(POS_AVG);
          float[] means = mean.equals(POS_AVG) ? places : batch.floats(mean);
          for (int at = 0; at < values.length; at += 3) {
            if (places[at] != 0 || places[at + 1] != 0 || places[at + 2] != 0) {
              System.arraycopy(means, at, values, at, 3);
            }
          }
          return values;
        });
  }

  @Override
  public TablePlan particles() {
    DataFile particles = new DataFile(file.files(), file.path().sibling("lc_pid_rv.asdf"));
    Part rows = particles.part(ParticleColumns.PID.name());
    Owners owners = new Owners(halos, rows.rows(), file);
    Part owned =
        rows.with(
            ParticleColumns.HALO,
            (from, into) ->
                into.asLongBuffer().put(owners.of(from, into.remaining() / Long.BYTES)));
    return new TablePlan(file, () -> particles(owned));
  }

  private Section particles(Part rows) {
    Section ofHalos = haloSection();
    List<Recipe> repeated = OwnerColumns.of(ofHalos, 0);
    List<Recipe> recipes = ParticleColumns.plain(true);
    recipes.add(Recipe.copy(ParticleColumns.HALO, "", "Row of the particle's halo, or -1"));
    recipes.addAll(repeated);
    return Section.of(recipes, ParticleColumns.DEFAULTS::contains, List.of(rows), ofHalos.header())
        .maskingStrays(repeated);
  }
}
