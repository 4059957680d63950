package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.spi.Pieces;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every column that a table can have, and the files that its rows come from. */
public final class TablePlan {
  /** A value that is made when it is needed, and that gives way when memory is short. */
  private static final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> maker;
    private volatile SoftReference<@Nullable T> kept = new SoftReference<>(null);

    Lazy(Supplier<T> maker) {
      this.maker = maker;
    }

    @Override
    public T get() {
      T value = kept.get();
      if (value == null) {
        value = maker.get();
        kept = new SoftReference<>(value);
      }
      return value;
    }
  }

  /** A section holds its file's whole tree, so those of many files cannot all be kept. */
  private record Source(DataFile file, Supplier<Section> section) {}

  private final List<Source> sources;

  TablePlan(DataFile file, Supplier<Section> section) {
    this(List.of(new Source(file, new Lazy<>(section))));
  }

  private TablePlan(List<Source> sources) {
    this.sources = sources;
  }

  /** The rows of some plans, one after another. */
  static TablePlan join(List<TablePlan> plans) {
    return new TablePlan(plans.stream().flatMap(plan -> plan.sources.stream()).toList());
  }

  /** A plan for the rows of each file. */
  public List<TablePlan> byFile() {
    return sources.stream().map(source -> new TablePlan(List.of(source))).toList();
  }

  /** The name of the first file. */
  public String name() {
    return sources.get(0).file.path().name();
  }

  /** The tree of the first file, whose arrays may not be read. */
  public Node tree() {
    DataFile file = sources.get(0).file;
    return file.files().with(file.path(), tree -> tree);
  }

  public long rows() {
    return sources.stream().mapToLong(source -> source.section.get().rows()).sum();
  }

  private Section first() {
    return sources.get(0).section.get();
  }

  /** The columns that a table has unless others are named. */
  public List<String> defaults() {
    return first().recipes().keySet().stream().filter(first().isDefault()).toList();
  }

  /** Every column, with some number of rows. One whose files are missing fails when it is read. */
  public List<Column> offered(long rows, ReadOptions options) {
    return first().recipes().values().stream().map(one -> column(one, rows, options)).toList();
  }

  /** A table of some columns, or of the default ones if none is named. */
  public Table table(List<String> names, ReadOptions options) {
    Section first = first();
    List<Recipe> wanted =
        (names.isEmpty() ? defaults() : names).stream().map(first::recipe).toList();
    Header common = first.header();
    long rows = 0;
    for (Source source : sources) {
      Section section = source.section.get();
      wanted.forEach(model -> require(section, model, first.header()));
      common = common.commonWith(section.header());
      rows += section.rows();
    }
    long total = rows;
    return Table.of(
        wanted.stream().map(recipe -> column(recipe, total, options)).toList(), common.node());
  }

  private static void require(Section section, Recipe model, Header first) {
    Recipe recipe = section.recipes().get(model.name());
    if (recipe == null
        || !recipe.output().equals(model.output())
        || !section.header().unit(recipe).equals(first.unit(model))) {
      throw new MismatchException(
          "%s: it has no column %s like that of %s"
              .formatted(section.header().file(), model.name(), first.file()));
    }
    section.parts().forEach(part -> recipe.inputs().forEach(part::require));
  }

  private Column column(Recipe recipe, long rows, ReadOptions options) {
    String name = recipe.name();
    NdArray values = array(recipe, section -> section.recipe(name), rows, options);
    Recipe mask = first().missing().get(name);
    if (mask != null) {
      values =
          values.withMask(
              array(mask, one -> Objects.requireNonNull(one.missing().get(name)), rows, options));
    }
    Column column = Column.of(name, values).withDescription(recipe.description());
    String unit = first().header().unit(recipe);
    return unit.isEmpty() ? column : column.withUnit(unit);
  }

  private NdArray array(
      Recipe recipe, Function<Section, Recipe> choice, long rows, ReadOptions options) {
    long[] shape = recipe.vector() ? new long[] {rows, recipe.output().width()} : new long[] {rows};
    Supplier<Pieces> pieces = new Lazy<>(() -> pieces(recipe.name(), choice));
    Origin origin = new Origin(pieces::get, "", "", "the column " + recipe.name(), options);
    return StridedArray.packed(origin, Datatype.of(recipe.output().kind()), shape);
  }

  private Pieces pieces(String name, Function<Section, Recipe> choice) {
    Section first = first();
    List<ColumnPieces.Span> spans = new ArrayList<>();
    for (Source source : sources) {
      Section section = source.section.get();
      require(section, first.recipe(name), first.header());
      Supplier<Recipe> recipe = () -> choice.apply(source.section.get());
      section.parts().forEach(part -> spans.add(new ColumnPieces.Span(recipe, part, 0)));
    }
    return new ColumnPieces(choice.apply(first).output(), spans);
  }
}
