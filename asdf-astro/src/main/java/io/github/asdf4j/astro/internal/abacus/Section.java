package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.internal.text.Suggestions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * The rows of a table that one file's header scales.
 *
 * @param isDefault tells the columns that the table has unless others are named
 * @param missing for a column that may lack values, the recipe that is true where it does
 */
record Section(
    Map<String, Recipe> recipes,
    Predicate<String> isDefault,
    Map<String, Recipe> missing,
    List<? extends Part> parts,
    Header header) {
  /** A later recipe replaces an earlier one of the same name. */
  static Section of(
      List<Recipe> all, Predicate<String> isDefault, List<? extends Part> parts, Header header) {
    Map<String, Recipe> recipes = new LinkedHashMap<>();
    all.forEach(recipe -> recipes.put(recipe.name(), recipe));
    return new Section(recipes, isDefault, Map.of(), parts, header);
  }

  /** The same, with some columns missing for the particles that have no halo. */
  Section maskingStrays(List<Recipe> columns) {
    Map<String, Recipe> masks = new LinkedHashMap<>();
    for (Recipe column : columns) {
      int width = column.output().width();
      Recipe.Rule rule =
          (batch, into) -> {
            long[] owners = batch.longs(ParticleColumns.HALO);
            for (int i = 0; i < owners.length * width; i++) {
              into.put((byte) (owners[i / width] < 0 ? 1 : 0));
            }
          };
      Stored output = new Stored(column.name(), Kind.BOOL8, width);
      masks.put(column.name(), new Recipe(output, column.vector(), "", "", column.inputs(), rule));
    }
    return new Section(recipes, isDefault, masks, parts, header);
  }

  Recipe recipe(String name) {
    Recipe recipe = recipes.get(name);
    if (recipe == null) {
      throw new MismatchException(
          "there is no column '" + name + "'" + Suggestions.hint(name, recipes.keySet()));
    }
    return recipe;
  }

  long rows() {
    return parts.stream().mapToLong(Part::rows).sum();
  }
}
