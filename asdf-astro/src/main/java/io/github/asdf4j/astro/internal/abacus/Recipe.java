package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype.Kind;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;

/**
 * How one output column is made.
 *
 * @param vector whether rows have an axis of their own, which may be one value long
 * @param unit empty for none
 */
record Recipe(
    Stored output,
    boolean vector,
    String unit,
    String description,
    List<Stored> inputs,
    Rule rule) {
  // astropy reads a bare h as an hour, and has this name for the Hubble parameter.
  static final String LENGTH = "Mpc/littleh";
  static final String SPEED = "km/s";

  /** Computes a batch into a little-endian buffer of just its size. */
  interface Rule {
    void fill(Batch batch, ByteBuffer into);
  }

  static Recipe of(Stored output, String unit, String description, List<Stored> inputs, Rule rule) {
    return new Recipe(output, output.width() != 1, unit, description, inputs, rule);
  }

  static Recipe floats(
      String name,
      int width,
      String unit,
      String description,
      List<Stored> inputs,
      Function<Batch, float[]> rule) {
    return of(
        new Stored(name, Kind.FLOAT32, width),
        unit,
        description,
        inputs,
        (batch, into) -> into.asFloatBuffer().put(rule.apply(batch)));
  }

  static Recipe copy(Stored column, String unit, String description) {
    return of(
        column,
        unit,
        description,
        List.of(column),
        (batch, into) -> batch.part().read(column, batch.from(), into));
  }

  String name() {
    return output.name();
  }

  Recipe named(String name) {
    Stored renamed = new Stored(name, output.kind(), output.width());
    return new Recipe(renamed, vector, unit, description, inputs, rule);
  }

  Recipe asVector() {
    return new Recipe(output, true, unit, description, inputs, rule);
  }
}
