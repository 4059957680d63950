package io.github.asdf4j.astro;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.astro.internal.expression.Expression;
import io.github.asdf4j.astro.internal.expression.Formula;
import io.github.asdf4j.astro.internal.rows.RowPieces;
import io.github.asdf4j.internal.concurrent.Workers;
import io.github.asdf4j.internal.text.Suggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** A query that is tied to one open source, and makes the batches of its rows. */
final class ScanPlan {
  private static final long BATCH_BYTES = Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 16);
  private static final int MAX_BATCH_ROWS = 1 << 20;

  private final Table table;
  private final boolean unrounded;

  /** Every column that can be named. Those that are not stored stand here with no rows. */
  private final Map<String, Column> offered;

  /** Columns of one row, which each row of a batch repeats. */
  private final Map<String, Column> constants = new HashMap<>();

  private final Map<String, Formula> formulas = new LinkedHashMap<>();
  private final List<Formula> conditions = new ArrayList<>();
  private final List<String> output;

  ScanPlan(Scan.Opened source, String label, Query query) {
    table = source.table();
    unrounded = query.unrounded();
    offered = table.offered();
    List<String> usual = new ArrayList<>(table.columns().stream().map(Column::name).toList());
    if (!offered.containsKey(Scan.FILE)) {
      addConstant(Scan.FILE, NdArray.of(new String[] {label}));
    }
    for (Query.Added added : query.added()) {
      if (offered.containsKey(added.name())) {
        throw new MismatchException("there is a column '" + added.name() + "' already");
      } else if (added instanceof Query.Copied copied) {
        addConstant(added.name(), value(source.tree(), copied.pointer()));
      } else if (added instanceof Query.Computed computed) {
        Formula formula = computed.expression().bind(offered, table.metadata());
        formulas.put(added.name(), formula);
        offered.put(added.name(), new Batch(RowRuns.NONE, 1).computed(added.name()));
      }
      usual.add(added.name());
    }
    for (Expression condition : query.conditions()) {
      // The whole is bound first, since its faults are worded for the whole.
      condition.bind(offered, table.metadata()).asCondition();
      condition.conjuncts().forEach(one -> conditions.add(one.bind(offered, table.metadata())));
    }
    output = query.selected() == null ? usual : query.selected();
  }

  /** Refuses a selection that names an unknown column. */
  void check() {
    for (String name : output) {
      if (!offered.containsKey(name)) {
        throw new MismatchException(
            "there is no column '" + name + "'" + Suggestions.hint(name, offered.keySet()));
      }
    }
  }

  private void addConstant(String name, NdArray value) {
    constants.put(name, Column.of(name, value));
    offered.put(name, Column.of(name, value).slice(0, 0));
  }

  private static NdArray value(Node tree, String pointer) {
    Object value = tree.at(pointer) instanceof ScalarNode scalar ? scalar.value() : null;
    if (value instanceof Long integer) {
      return NdArray.of(new long[] {integer});
    } else if (value instanceof Double real) {
      return NdArray.of(new double[] {real});
    } else if (value instanceof Boolean truth) {
      return NdArray.of(new boolean[] {truth});
    } else if (value != null && tree.at(pointer) instanceof ScalarNode scalar) {
      return NdArray.of(new String[] {scalar.text()});
    }
    throw new MismatchException(
        pointer + " is no number, text or boolean, so it cannot be a column");
  }

  long rows() {
    return table.rows();
  }

  /** The stored columns that some columns are made of. */
  private Set<String> stored(Collection<String> names) {
    Set<String> stored = new LinkedHashSet<>();
    Set<String> all = new LinkedHashSet<>(names);
    List<String> computed = new ArrayList<>(formulas.keySet());
    // A formula uses only earlier ones, so one walk backwards finds them all.
    for (int i = computed.size() - 1; i >= 0; i--) {
      if (all.remove(computed.get(i))) {
        all.addAll(Objects.requireNonNull(formulas.get(computed.get(i))).columns());
      }
    }
    all.stream().filter(name -> !constants.containsKey(name)).forEach(stored::add);
    return stored;
  }

  private static List<String> tested(List<Formula> conditions) {
    return conditions.stream().flatMap(condition -> condition.columns().stream()).toList();
  }

  private Column column(String name) {
    return Objects.requireNonNull(offered.get(name));
  }

  private List<Column> used() {
    check();
    Set<String> names = new LinkedHashSet<>(output);
    names.addAll(stored(output));
    names.addAll(stored(tested(conditions)));
    return names.stream().map(this::column).toList();
  }

  /** The stored columns that conditions and formulas read, and the output lacks. */
  List<Column> operands() {
    return used().stream().filter(column -> !output.contains(column.name())).toList();
  }

  /** The arrays that a pass reads. */
  List<NdArray> arrays() {
    return used().stream().map(Column::values).toList();
  }

  int batchRows() {
    double rowBytes =
        1 + used().stream().mapToDouble(column -> RowRuns.rowBytes(column.values())).sum();
    return (int) Math.max(1, Math.min(MAX_BATCH_ROWS, BATCH_BYTES / rowBytes));
  }

  int threads() {
    return used().stream().mapToInt(column -> RowRuns.threads(column.values())).min().orElse(1);
  }

  /** The output's columns, without rows. */
  Table schema() {
    check();
    return new Batch(RowRuns.NONE, 1).output();
  }

  /**
   * Reads the conditions' columns for a range of rows, and the others for the rows that pass. A
   * condition on columns that come in runs, as those of a particle's halo do, is applied first, and
   * to one row of each run.
   */
  Table read(long first, int count, int threads, BatchMemory memory) {
    Batch batch = new Batch(new RowRuns(first, count, null, memory), threads);
    List<Formula> onRuns = new ArrayList<>();
    List<Formula> onRows = new ArrayList<>();
    Map<String, Optional<int[]>> runs = new HashMap<>();
    int[] starts = {};
    for (Formula condition : conditions) {
      Set<String> names = stored(condition.columns());
      boolean inRuns = !names.isEmpty();
      for (String name : names) {
        int[] own =
            runs.computeIfAbsent(name, absent -> runStarts(name, first, count)).orElse(null);
        starts = starts.length == 0 && own != null ? own : starts;
        inRuns &= Arrays.equals(own, starts);
      }
      (inRuns ? onRuns : onRows).add(condition);
    }
    if (!onRuns.isEmpty()) {
      boolean[] passed = new Batch(new RowRuns(first, count, starts, memory), threads).test(onRuns);
      batch =
          new Batch(new RowRuns(first, count, placesOf(starts, passed, count), memory), threads);
    }
    return (onRows.isEmpty() ? batch : batch.keeping(batch.test(onRows))).output();
  }

  private Optional<int[]> runStarts(String name, long first, int count) {
    NdArray values = column(name).values();
    return values.hasMask()
        ? Optional.empty()
        : RowPieces.of(values).flatMap(pieces -> pieces.runStarts(first, count));
  }

  /** The places of the rows in the runs that have passed. */
  private static int[] placesOf(int[] starts, boolean[] passed, int count) {
    int[] places = new int[1024];
    int size = 0;
    for (int run = 0; run < starts.length; run++) {
      int end = run + 1 < starts.length ? starts[run + 1] : count;
      for (int place = starts[run]; passed[run] && place < end; place++) {
        places = size < places.length ? places : Arrays.copyOf(places, 2 * size);
        places[size++] = place;
      }
    }
    return Arrays.copyOf(places, size);
  }

  /** The columns of some rows, each read or worked out once. */
  private final class Batch {
    private final RowRuns rows;
    private final int threads;
    private final Map<NdArray, NdArray> loaded =
        Collections.synchronizedMap(new IdentityHashMap<>());
    private final Map<String, Column> computed = new HashMap<>();

    Batch(RowRuns rows, int threads) {
      this.rows = rows;
      this.threads = threads;
    }

    void load(List<Column> columns) {
      List<NdArray> missing =
          columns.stream()
              .map(Column::values)
              .distinct()
              .filter(array -> !loaded.containsKey(array))
              .toList();
      Workers.forEach(
          threads,
          missing.size(),
          i -> loaded.put(missing.get((int) i), rows.read(missing.get((int) i))));
    }

    /** For each row, whether all of some conditions hold. */
    boolean[] test(List<Formula> all) {
      load(stored(tested(all)).stream().map(ScanPlan.this::column).toList());
      boolean[] kept = new boolean[rows.size()];
      Arrays.fill(kept, true);
      all.forEach(condition -> condition.narrow(table(condition.columns()), kept));
      return kept;
    }

    Batch keeping(boolean[] kept) {
      Batch fewer = new Batch(rows.keeping(kept), threads);
      RowRuns ofLoaded =
          loaded.isEmpty() ? RowRuns.NONE : new RowRuns(0, rows.size(), null, null).keeping(kept);
      Set<NdArray> wanted = Collections.newSetFromMap(new IdentityHashMap<>());
      stored(output).forEach(name -> wanted.add(column(name).values()));
      wanted.retainAll(loaded.keySet());
      wanted.forEach(
          array ->
              fewer.loaded.put(array, ofLoaded.read(Objects.requireNonNull(loaded.get(array)))));
      return fewer;
    }

    private Column inMemory(Column stored) {
      load(List.of(stored));
      return stored.withValues(Objects.requireNonNull(loaded.get(stored.values())));
    }

    Column computed(String name) {
      Column column = computed.get(name);
      if (column == null) {
        Formula formula = Objects.requireNonNull(formulas.get(name));
        column = formula.evaluate(name, table(formula.columns()));
        computed.put(name, column);
      }
      return column;
    }

    private Column named(String name) {
      Column constant = constants.get(name);
      if (constant != null) {
        return constant.withValues(rows.repeat(constant.values()));
      }
      return formulas.containsKey(name) ? computed(name) : inMemory(column(name));
    }

    Table table(List<String> names) {
      return Table.of(names.stream().map(this::named).toList(), rows.size(), table.metadata());
    }

    private boolean isStored(String name) {
      return !constants.containsKey(name) && !formulas.containsKey(name);
    }

    private Column asOutput(String name) {
      return unrounded ? column(name).unrounded() : column(name);
    }

    Table output() {
      List<Column> needed = new ArrayList<>();
      for (String name : output) {
        needed.addAll(
            isStored(name)
                ? List.of(asOutput(name))
                : stored(List.of(name)).stream().map(ScanPlan.this::column).toList());
      }
      load(needed);
      return written(output);
    }

    private Table written(List<String> names) {
      return Table.of(names.stream().map(this::written).toList(), rows.size(), table.metadata());
    }

    private Column written(String name) {
      Formula formula = formulas.get(name);
      if (formula != null && unrounded && column(name).timeScale().isPresent()) {
        // It only copies times, which conditions see rounded and an output must not.
        return formula.evaluate(name, written(formula.columns()));
      }
      return isStored(name) ? inMemory(asOutput(name)) : named(name);
    }
  }
}
