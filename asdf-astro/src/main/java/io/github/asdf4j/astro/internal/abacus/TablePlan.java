package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.text.Suggestions;
import io.github.asdf4j.spi.Pieces;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Every column that a table can have, and the parts that its rows come from. */
public final class TablePlan {
  private final Map<String, Recipe> recipes = new LinkedHashMap<>();
  private final Predicate<String> isDefault;
  private final List<? extends Part> parts;
  private final Header header;

  TablePlan(
      List<Recipe> all, Predicate<String> isDefault, List<? extends Part> parts, Header header) {
    all.forEach(recipe -> recipes.put(recipe.name(), recipe));
    this.isDefault = isDefault;
    this.parts = parts;
    this.header = header;
  }

  /** A table of some columns, or of the default ones if none is named. */
  public Table table(List<String> names, ReadOptions options) {
    List<String> chosen =
        names.isEmpty() ? recipes.keySet().stream().filter(isDefault).toList() : names;
    List<Recipe> wanted = chosen.stream().map(this::recipe).toList();
    for (Recipe recipe : wanted) {
      parts.forEach(part -> recipe.inputs().forEach(part::require));
    }
    long rows = parts.stream().mapToLong(Part::rows).sum();
    return Table.of(
        wanted.stream().map(recipe -> column(recipe, rows, options)).toList(), header.node());
  }

  private Recipe recipe(String name) {
    Recipe recipe = recipes.get(name);
    if (recipe == null) {
      throw new MismatchException(
          "there is no column '" + name + "'" + Suggestions.hint(name, recipes.keySet()));
    }
    return recipe;
  }

  private Column column(Recipe recipe, long rows, ReadOptions options) {
    long[] shape = recipe.vector() ? new long[] {rows, recipe.output().width()} : new long[] {rows};
    Pieces pieces = new ColumnPieces(recipe, parts);
    Origin origin = new Origin(() -> pieces, "the column " + recipe.name(), options);
    NdArray values = StridedArray.packed(origin, Datatype.of(recipe.output().kind()), shape);
    Column column = Column.of(recipe.name(), values).withDescription(recipe.description());
    return recipe.unit().isEmpty() ? column : column.withUnit(recipe.unit());
  }
}
