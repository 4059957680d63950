package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The particle columns, and how they are unpacked from rvint and packed PID words. */
final class ParticleColumns {
  static final Set<String> DEFAULTS = Set.of("pos", "vel", "pid");
  static final Stored RVINT = new Stored("rvint", Kind.INT32, 3);
  static final Stored PACKED_PID = new Stored("packedpid", Kind.UINT64, 1);
  static final Stored POS = new Stored("pos", Kind.FLOAT32, 3);
  static final Stored VEL = new Stored("vel", Kind.FLOAT32, 3);
  static final Stored PID = new Stored("pid", Kind.INT64, 1);
  static final Stored HALO = new Stored("halo", Kind.INT64, 1);

  private static final String POS_TEXT = "Comoving position";
  private static final String VEL_TEXT = "Velocity";
  private static final String PID_TEXT = "Particle identifier";

  private ParticleColumns() {}

  /** Positions and velocities that a part supplies as they are, and perhaps identifiers. */
  static List<Recipe> plain(boolean withPid) {
    List<Recipe> recipes = new ArrayList<>();
    recipes.add(Recipe.copy(POS, Recipe.LENGTH, POS_TEXT));
    recipes.add(Recipe.copy(VEL, Recipe.SPEED, VEL_TEXT));
    if (withPid) {
      recipes.add(Recipe.copy(PID, "", PID_TEXT));
    }
    return recipes;
  }

  /** Each word has 20 signed bits of position above 12 bits of velocity. */
  static List<Recipe> rvint(Header header) {
    List<Stored> inputs = List.of(RVINT);
    return new ArrayList<>(
        List.of(
            Recipe.floats(
                "pos",
                3,
                Recipe.LENGTH,
                POS_TEXT,
                inputs,
                batch -> positions(batch.ints(RVINT), header.boxSize() / 1e6)),
            Recipe.floats(
                "vel", 3, Recipe.SPEED, VEL_TEXT, inputs, batch -> velocities(batch.ints(RVINT)))));
  }

  private static float[] positions(int[] words, double step) {
    float[] values = new float[words.length];
    for (int i = 0; i < words.length; i++) {
      values[i] = (float) ((words[i] >> 12) * step);
    }
    return values;
  }

  private static float[] velocities(int[] words) {
    float[] values = new float[words.length];
    for (int i = 0; i < words.length; i++) {
      values[i] = ((words[i] & 0xFFF) - 2048) * (6000f / 2048);
    }
    return values;
  }

  /** Each word has three 15-bit lattice indices 16 bits apart, the tag and a 10-bit density. */
  static List<Recipe> packedPid(Stored words, Header header) {
    List<Stored> inputs = List.of(words);
    Recipe raw = Recipe.copy(words, "", "The packed word, as stored");
    return List.of(
        Recipe.of(
            PID,
            "",
            PID_TEXT,
            inputs,
            (batch, into) -> into.asLongBuffer().put(identifiers(batch.longs(words)))),
        Recipe.floats(
            "lagr_pos",
            3,
            Recipe.LENGTH,
            "Position on the initial lattice",
            inputs,
            batch -> latticePositions(indices(batch.longs(words)), header)),
        Recipe.of(
            new Stored("lagr_idx", Kind.INT16, 3),
            "",
            "Index on the initial lattice",
            inputs,
            (batch, into) -> into.asShortBuffer().put(indices(batch.longs(words)))),
        Recipe.of(
            new Stored("tagged", Kind.UINT8, 1),
            "",
            "1 if the particle has been in a halo's core",
            inputs,
            (batch, into) -> {
              for (long word : batch.longs(words)) {
                into.put((byte) ((word >>> 48) & 1));
              }
            }),
        Recipe.floats(
            "density",
            1,
            "",
            "Local density, in units of the mean",
            inputs,
            batch -> densities(batch.longs(words))),
        raw.named("packedpid"),
        raw.named("aux"));
  }

  private static long[] identifiers(long[] words) {
    for (int i = 0; i < words.length; i++) {
      words[i] &= 0x7FFF_7FFF_7FFFL;
    }
    return words;
  }

  private static short[] indices(long[] words) {
    short[] values = new short[3 * words.length];
    for (int i = 0; i < words.length; i++) {
      for (int axis = 0; axis < 3; axis++) {
        values[3 * i + axis] = (short) ((words[i] >>> (16 * axis)) & 0x7FFF);
      }
    }
    return values;
  }

  private static float[] latticePositions(short[] indices, Header header) {
    double spacing = (float) (header.boxSize() / header.particlesPerSide());
    double half = (float) (header.boxSize() / 2);
    float[] values = new float[indices.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) (indices[i] * spacing - half);
    }
    return values;
  }

  private static float[] densities(long[] words) {
    float[] values = new float[words.length];
    for (int i = 0; i < words.length; i++) {
      float root = (int) (words[i] >>> 49) & 0x3FF;
      values[i] = root * root;
    }
    return values;
  }
}
