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
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Every column that a table can have, and the parts that its rows come from. */
public final class TablePlan {
  /** Parts whose values are scaled by one header. */
  private record Section(Map<String, Recipe> recipes, List<? extends Part> parts, Header header) {
    Recipe recipe(String name) {
      Recipe recipe = recipes.get(name);
      if (recipe == null) {
        throw new MismatchException(
            "there is no column '" + name + "'" + Suggestions.hint(name, recipes.keySet()));
      }
      return recipe;
    }
  }

  private final List<Section> sections;
  private final Predicate<String> isDefault;

  TablePlan(
      List<Recipe> all, Predicate<String> isDefault, List<? extends Part> parts, Header header) {
    Map<String, Recipe> recipes = new LinkedHashMap<>();
    all.forEach(recipe -> recipes.put(recipe.name(), recipe));
    this.sections = List.of(new Section(recipes, parts, header));
    this.isDefault = isDefault;
  }

  private TablePlan(List<Section> sections, Predicate<String> isDefault) {
    this.sections = sections;
    this.isDefault = isDefault;
  }

  /** The rows of some plans, one after another. */
  static TablePlan join(List<TablePlan> plans) {
    return new TablePlan(
        plans.stream().flatMap(plan -> plan.sections.stream()).toList(), plans.get(0).isDefault);
  }

  /** A table of some columns, or of the default ones if none is named. */
  public Table table(List<String> names, ReadOptions options) {
    Section first = sections.get(0);
    List<String> chosen =
        names.isEmpty() ? first.recipes.keySet().stream().filter(isDefault).toList() : names;
    List<Recipe> wanted = chosen.stream().map(first::recipe).toList();
    Header common = first.header;
    long rows = 0;
    for (Section section : sections) {
      for (Recipe model : wanted) {
        Recipe recipe = section.recipes.get(model.name());
        if (recipe == null
            || !recipe.output().equals(model.output())
            || !section.header.unit(recipe).equals(first.header.unit(model))) {
          throw new MismatchException(
              "%s: it has no column %s like that of %s"
                  .formatted(section.header.file(), model.name(), first.header.file()));
        }
        section.parts.forEach(part -> recipe.inputs().forEach(part::require));
      }
      common = common.commonWith(section.header);
      rows += section.parts.stream().mapToLong(Part::rows).sum();
    }
    long total = rows;
    return Table.of(
        wanted.stream().map(recipe -> column(recipe, total, options)).toList(), common.node());
  }

  private Column column(Recipe recipe, long rows, ReadOptions options) {
    List<ColumnPieces.Span> spans = new ArrayList<>();
    for (Section section : sections) {
      Recipe own = section.recipe(recipe.name());
      section.parts.forEach(part -> spans.add(new ColumnPieces.Span(own, part, 0)));
    }
    long[] shape = recipe.vector() ? new long[] {rows, recipe.output().width()} : new long[] {rows};
    Pieces pieces = new ColumnPieces(recipe, spans);
    Origin origin = new Origin(() -> pieces, "", "", "the column " + recipe.name(), options);
    NdArray values = StridedArray.packed(origin, Datatype.of(recipe.output().kind()), shape);
    Column column = Column.of(recipe.name(), values).withDescription(recipe.description());
    String unit = sections.get(0).header.unit(recipe);
    return unit.isEmpty() ? column : column.withUnit(unit);
  }
}
