package io.github.asdf4j.astro.internal.abacus;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The halo columns as particles have them: each particle repeats its halo's value. */
final class OwnerColumns {
  private OwnerColumns() {}

  /** A recipe {@code halo_NAME} for each of a section's, whose first halo has some row number. */
  static List<Recipe> of(Section section, long firstHalo) {
    Part halos = section.parts().get(0);
    return section.recipes().values().stream()
        .filter(recipe -> !recipe.name().equals(ParticleColumns.HALO.name()))
        .map(
            recipe ->
                new Recipe(
                        recipe.output(),
                        recipe.vector(),
                        recipe.unit(),
                        "Of the particle's halo: " + recipe.description(),
                        List.of(ParticleColumns.HALO),
                        (batch, into) -> repeat(recipe, halos, firstHalo, batch, into))
                    .named("halo_" + recipe.name()))
        .toList();
  }

  /** A light cone's particles have their halos in any order, and may have none. */
  private static void repeat(
      Recipe recipe, Part halos, long firstHalo, Batch particles, ByteBuffer into) {
    long[] owners = particles.longs(ParticleColumns.HALO);
    int size = recipe.output().rowBytes();
    byte[] none = new byte[size];
    long low = Long.MAX_VALUE;
    long end = 0;
    for (int i = 0; i < owners.length; i++) {
      if (owners[i] < 0) {
        into.put(i * size, none);
      } else {
        low = Math.min(low, owners[i]);
        end = Math.max(end, owners[i] + 1);
      }
    }
    for (; low < end; low += Part.BATCH_ROWS) {
      int count = (int) Math.min(Part.BATCH_ROWS, end - low);
      ByteBuffer values = ByteBuffer.allocate(count * size).order(ByteOrder.LITTLE_ENDIAN);
      recipe.rule().fill(new Batch(halos, low - firstHalo, count, particles.scratch()), values);
      for (int i = 0; i < owners.length; i++) {
        long halo = owners[i] - low;
        if (halo >= 0 && halo < count) {
          switch (size) {
            case Integer.BYTES -> into.putInt(i * size, values.getInt((int) halo * size));
            case Long.BYTES -> into.putLong(i * size, values.getLong((int) halo * size));
            default -> into.put(i * size, values, (int) halo * size, size);
          }
        }
      }
    }
  }
}
