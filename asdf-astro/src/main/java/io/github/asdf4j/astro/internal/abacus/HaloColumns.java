package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.Datatype.Kind;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The halo columns that a file's stored columns allow. The arithmetic is float32, in the order of
 * the reference reader, so that the results have the same bits.
 */
final class HaloColumns {
  /** Columns with a value for each earlier output of the simulation. */
  private static final List<String> HISTORIES =
      List.of("N_mainprog", "vcirc_max_L2com_mainprog", "sigmav3d_L2com_mainprog");

  static final Recipe ROW = Recipe.copy(ParticleColumns.HALO, "", "Row of the halo before any cut");

  private static final float RATIO_SCALE = 32000;

  private record Scale(String unit, String remark, DoubleSupplier factor) {}

  private final Map<String, Stored> stored;
  private final Scale length;
  private final Scale speed;
  private final List<Recipe> recipes = new ArrayList<>();

  HaloColumns(Map<String, Stored> stored, Header header, boolean units) {
    this.stored = stored;
    length =
        units
            ? new Scale(Recipe.LENGTH, "", header::boxSize)
            : new Scale("", ", in units of BoxSize", () -> 1);
    speed =
        units
            ? new Scale(Recipe.SPEED, "", header::velocityScale)
            : new Scale("", ", in units of VelZSpace_to_kms", () -> 1);
    copy("id", "", "Halo identifier");
    copy("N", "", "Particles in the halo");
    copy("L0_N", "", "Particles in the enclosing group");
    copy("L2_N", "", "Particles in the five largest subhalos");
    for (String sample : List.of("A", "B")) {
      copy("npstart" + sample, "", "First row in the halo's file of subsample " + sample);
      copy("npout" + sample, "", "Rows in the halo's file of subsample " + sample);
      copy("ntagged" + sample, "", "Tagged particles of subsample " + sample);
    }
    addOverdensity("SO", " (halo)");
    addOverdensity("SO_L2max", " (largest subhalo)");
    addAbout("_com", " (about the halo's centre)");
    addAbout("_L2com", " (about the largest subhalo's centre)");
  }

  static boolean isDefault(String name) {
    return !HISTORIES.contains(name) && !name.equals(ROW.name());
  }

  /** Fills a buffer with the values of {@link #ROW} from one on. */
  static void number(long first, ByteBuffer into) {
    for (long row = first; into.hasRemaining(); row++) {
      into.putLong(row);
    }
  }

  /** A later recipe replaces an earlier one of the same name. */
  List<Recipe> recipes() {
    return new ArrayList<>(recipes);
  }

  /** Adds a recipe if its inputs are stored. */
  void add(Recipe recipe) {
    if (recipe.inputs().stream().allMatch(input -> stored.containsKey(input.name()))) {
      recipes.add(recipe);
    }
  }

  void copy(String name, String unit, String description) {
    copy(name, unit, description, UnaryOperator.identity());
  }

  private void copy(String name, String unit, String description, UnaryOperator<Recipe> change) {
    Stored column = stored.get(name);
    if (column != null) {
      if (column.width() < 0 || !(column.kind().isInteger() || column.kind().isFloat())) {
        throw new DamagedFileException("the halo column " + name + " is not rows of numbers");
      }
      add(change.apply(Recipe.copy(column, unit, description)));
    }
  }

  /** Adds the cleaning's columns, without the index of the subsamples that are joined. */
  void addCleaning(List<String> joined) {
    copy(
        Superslab.CLEANED_COUNT,
        "",
        "Particles in the halo after cleaning; 0 if it was merged away",
        recipe -> recipe.named(Superslab.COUNT));
    copy("N_merge", "", "Particles gained by cleaning");
    copy("haloindex", "", "Index of the halo, unique over all redshifts");
    copy("is_merged_to", "", "Index of the halo that absorbed this one, or -1");
    copy("haloindex_mainprog", "", "Index of the main progenitor");
    copy("v_L2com_mainprog", "", "Velocity of the main progenitor, as stored");
    for (String name : HISTORIES) {
      String subject = name.replace("_mainprog", " of the main progenitor");
      copy(name, "", subject + " at each of TimeSliceRedshiftsPrev, as stored", Recipe::asVector);
    }
    for (String sample : List.of("A", "B")) {
      if (!joined.contains(sample)) {
        copy("npstart" + sample + "_merge", "", "First gained row of subsample " + sample);
        copy("npout" + sample + "_merge", "", "Gained rows of subsample " + sample);
      }
    }
  }

  private void addOverdensity(String prefix, String of) {
    scaled(prefix + "_central_particle", 3, length, "Position of the central particle" + of);
    copy(prefix + "_central_density", "", "Density at the central particle" + of);
    scaled(prefix + "_radius", 1, length, "Spherical overdensity radius" + of);
  }

  private void addAbout(String centre, String about) {
    scaled("x" + centre, 3, length, "Centre of mass" + about);
    scaled("v" + centre, 3, speed, "Mean velocity" + about);
    scaled("sigmav3d" + centre, 1, speed, "Velocity dispersion" + about);
    scaled("sigmav3d_r50" + centre, 1, speed, "Velocity dispersion within r50" + about);
    scaled("meanSpeed" + centre, 1, speed, "Mean speed" + about);
    scaled("meanSpeed_r50" + centre, 1, speed, "Mean speed within r50" + about);
    scaled("vcirc_max" + centre, 1, speed, "Highest circular velocity" + about);
    for (int percent : new int[] {10, 25, 33, 50, 67, 75, 90, 95, 98}) {
      radius("r" + percent, centre, 1, "Radius holding " + percent + "% of the mass" + about);
    }
    scaled("r100" + centre, 1, length, "Radius holding all the mass" + about);
    radius("rvcirc_max", centre, 1, "Radius of the highest circular velocity" + about);
    radius("sigmar", centre, 3, "Extent along the principal axes" + about);
    Stored directions = new Stored("sigman" + centre + "_i16", Kind.INT16, 3);
    add(
        Recipe.floats(
            "sigman" + centre,
            3,
            "",
            "Spread of directions along their principal axes" + about,
            List.of(directions),
            batch -> fractions(batch.shorts(directions))));
    addDispersions(centre, about);
    addAxes("sigmar", centre, "positions" + about);
    addAxes("sigman", centre, "directions" + about);
    addAxes("sigmav", centre, "velocities" + about);
  }

  private void addDispersions(String centre, String about) {
    Stored total = new Stored("sigmav3d" + centre, Kind.FLOAT32, 1);
    Function<String, Stored> share =
        axis -> new Stored("sigmav" + axis + "_to_sigmav3d" + centre + "_i16", Kind.INT16, 1);
    Stored minor = share.apply("Min");
    Stored major = share.apply("Max");
    String text = " velocity dispersion" + about;
    ratio("sigmavMin" + centre, minor, total, speed, "Minor-axis" + text);
    add(
        Recipe.floats(
            "sigmavMid" + centre,
            1,
            speed.unit,
            "Middle-axis" + text + speed.remark,
            List.of(minor, major, total),
            batch -> {
              float factor = (float) speed.factor.getAsDouble();
              float[] values = batch.floats(total);
              float[] majors = ratios(batch.shorts(major), values, 1, factor);
              float[] minors = ratios(batch.shorts(minor), values, 1, factor);
              for (int i = 0; i < values.length; i++) {
                float whole = values[i] * factor;
                float rest = whole * whole - majors[i] * majors[i] - minors[i] * minors[i];
                values[i] = (float) Math.sqrt(rest);
              }
              return values;
            }));
    ratio("sigmavMaj" + centre, major, total, speed, "Major-axis" + text);
    ratio("sigmavrad" + centre, share.apply("rad"), total, speed, "Radial" + text);
    ratio("sigmavtan" + centre, share.apply("tan"), total, speed, "Tangential" + text);
  }

  private void addAxes(String tensor, String centre, String subject) {
    Stored codes = new Stored(tensor + "_eigenvecs" + centre + "_u16", Kind.UINT16, 1);
    for (Euler16 axis : Euler16.values()) {
      add(
          Recipe.floats(
              tensor + "_eigenvecs" + axis.abbreviation + centre,
              3,
              "",
              "Unit " + axis.name().toLowerCase(Locale.ROOT) + " axis of the " + subject,
              List.of(codes),
              batch -> axis.decode(batch.shorts(codes))));
    }
  }

  private void scaled(String name, int width, Scale scale, String description) {
    Stored column = new Stored(name, Kind.FLOAT32, width);
    add(
        Recipe.floats(
            name,
            width,
            scale.unit,
            description + scale.remark,
            List.of(column),
            batch -> {
              float factor = (float) scale.factor.getAsDouble();
              float[] values = batch.floats(column);
              for (int i = 0; i < values.length; i++) {
                values[i] *= factor;
              }
              return values;
            }));
  }

  private void radius(String stem, String centre, int width, String description) {
    Stored share = new Stored(stem + centre + "_i16", Kind.INT16, width);
    ratio(stem + centre, share, new Stored("r100" + centre, Kind.FLOAT32, 1), length, description);
  }

  private void ratio(String name, Stored share, Stored whole, Scale scale, String description) {
    add(
        Recipe.floats(
            name,
            share.width(),
            scale.unit,
            description + scale.remark,
            List.of(share, whole),
            batch ->
                ratios(
                    batch.shorts(share),
                    batch.floats(whole),
                    share.width(),
                    (float) scale.factor.getAsDouble())));
  }

  private static float[] ratios(short[] shares, float[] wholes, int width, float factor) {
    float[] values = new float[shares.length];
    for (int axis = 0; axis < width; axis++) {
      for (int row = 0, at = axis; row < wholes.length; row++, at += width) {
        values[at] = shares[at] * wholes[row];
      }
    }
    // A loop of its own, which the compiler vectorises.
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] / RATIO_SCALE * factor;
    }
    return values;
  }

  private static float[] fractions(short[] shares) {
    float[] values = new float[shares.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = shares[i] / RATIO_SCALE;
    }
    return values;
  }
}
