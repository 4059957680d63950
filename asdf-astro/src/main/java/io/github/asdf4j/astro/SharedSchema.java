package io.github.asdf4j.astro;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.astro.internal.rows.Inferring;
import io.github.asdf4j.internal.io.Memory;
import io.github.asdf4j.internal.io.PendingChecks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a scan's sources have in common, found before any row is read. They may differ in the width
 * of text and in having a mask; a batch then gets the widest text, and a mask.
 */
final class SharedSchema {
  private final Map<String, Column> columns = new LinkedHashMap<>();
  private final Map<String, String> operandMeasures = new LinkedHashMap<>();
  private final Set<String> added;
  private final boolean inferred;
  private final Map<String, Node> shared = new LinkedHashMap<>();
  private final Map<String, List<Object>> sharedValues = new LinkedHashMap<>();
  private final Set<String> unshared = new LinkedHashSet<>();
  private final Set<String> describedOtherwise = new LinkedHashSet<>();
  private Node firstMetadata = Node.of(Map.of());
  private long rows;

  private SharedSchema(ScanSources sources, Query query) {
    inferred =
        sources.all().stream()
            .anyMatch(one -> one instanceof Inferring source && source.infersTypes());
    added = query.added().stream().map(Query.Added::name).collect(Collectors.toSet());
  }

  static SharedSchema of(ScanSources sources, Query query) {
    SharedSchema common = new SharedSchema(sources, query);
    for (int i = 0; i < sources.all().size(); i++) {
      Scan.Source source = sources.all().get(i);
      Scan.Opened open = source.open();
      try {
        ScanPlan plan = new ScanPlan(open, sources.labels().get(i), query);
        common.addColumns(plan.schema(), i == 0, sources.all().get(0).name());
        common.addOperands(plan.operands(), sources.all().get(0).name());
        common.addMetadata(open.table().metadata(), i == 0, sources.ready() != null);
        common.rows += plan.rows();
      } catch (AsdfException e) {
        throw e.inFile(source.name());
      } finally {
        open.release().run();
      }
      // Checks that wait would keep every file in memory.
      PendingChecks.settle();
    }
    return common;
  }

  private void addColumns(Table schema, boolean isFirst, String firstName) {
    if (isFirst) {
      schema.columns().forEach(column -> columns.put(column.name(), column));
      return;
    }
    Set<String> missing = new LinkedHashSet<>(columns.keySet());
    for (Column column : schema.columns()) {
      Column model = columns.get(column.name());
      missing.remove(column.name());
      if (model == null) {
        throw new MismatchException(
            "it has a column "
                + column.name()
                + ", which "
                + firstName
                + " lacks; select the columns that all have");
      } else if (!meaning(model).equals(meaning(column))) {
        throw differs(column, meaning(column), firstName, meaning(model));
      }
      if (!model.description().equals(column.description())
          || !values(model.metadata()).equals(values(column.metadata()))) {
        describedOtherwise.add(column.name());
      }
      NdArray own = column.values();
      NdArray wider = isWider(own.datatype(), model.values().datatype()) ? own : model.values();
      columns.put(
          column.name(),
          model.withValues(own.hasMask() || model.values().hasMask() ? masked(wider) : wider));
    }
    if (!missing.isEmpty()) {
      throw new MismatchException(
          "it lacks the column "
              + missing.iterator().next()
              + " of "
              + firstName
              + "; select the columns that all have");
    }
  }

  /** One condition or formula serves all sources, so its columns need one unit, in any type. */
  private void addOperands(List<Column> operands, String firstName) {
    for (Column column : operands) {
      String own = "given" + measure(column);
      String first = operandMeasures.putIfAbsent(column.name(), own);
      if (first != null && !first.equals(own)) {
        throw differs(column, own, firstName, first);
      }
    }
  }

  private static MismatchException differs(
      Column column, String own, String firstName, String first) {
    return new MismatchException(
        "its column %s is %s, but that of %s is %s"
            .formatted(column.name(), own, firstName, first));
  }

  /**
   * All that must agree. A number in a header or in CSV may be written with a point in one file
   * alone.
   */
  private String meaning(Column column) {
    Datatype.Kind kind = column.values().datatype().kind();
    long[] shape = column.values().shape();
    boolean anyNumber =
        (inferred || added.contains(column.name()))
            && (kind == Datatype.Kind.INT64 || kind == Datatype.Kind.FLOAT64);
    return (anyNumber ? "a number" : kind.name().toLowerCase(Locale.ROOT))
        + (shape.length == 1 ? "" : Arrays.toString(Arrays.copyOfRange(shape, 1, shape.length)))
        + measure(column);
  }

  private static String measure(Column column) {
    return column.timeScale().map(scale -> " times in " + scale).orElse("")
        + column.unit().map(unit -> " in " + unit).orElse(" without a unit")
        + TreeColumns.frameOf(column)
        + column.metadata().find("/time").map(time -> ", times as " + values(time)).orElse("");
  }

  private static boolean isWider(Datatype one, Datatype other) {
    return one.size() > other.size() || (one.kind().isFloat() && !other.kind().isFloat());
  }

  private static NdArray masked(NdArray values) {
    return values.hasMask()
        ? values
        : values.withMask(NdArray.of(new boolean[(int) values.size()], values.shape()));
  }

  private void addMetadata(Node metadata, boolean isFirst, boolean staysOpen) {
    if (isFirst) {
      firstMetadata = metadata;
      if (staysOpen) {
        return;
      }
    }
    Map<String, Node> own = metadata.asMap();
    own.forEach(
        (key, node) -> {
          List<Object> values = values(node);
          if (isFirst && !values.contains(NdArray.class)) {
            shared.put(key, node);
            sharedValues.put(key, values);
          } else if (!values.equals(sharedValues.get(key))) {
            unshared.add(key);
          }
        });
    shared.keySet().stream().filter(key -> !own.containsKey(key)).forEach(unshared::add);
    shared.keySet().removeAll(unshared);
  }

  /** Nodes are equal only to themselves. An array cannot be read once its file is closed. */
  private static List<Object> values(Node node) {
    List<Object> values = new ArrayList<>();
    node.walk(
        (pointer, below) -> {
          if (below.isArray() && below.find("/source").isPresent()) {
            values.add(NdArray.class);
          } else if (below instanceof ScalarNode scalar) {
            values.add(pointer + "=" + scalar.text());
          } else if (below.isArray()) {
            values.add(
                below
                    .find("/data")
                    .<Object>map(SharedSchema::values)
                    .orElseGet(() -> bytes(below)));
          }
          return true;
        });
    return values;
  }

  private static ByteBuffer bytes(Node inMemory) {
    NdArray array = inMemory.asArray().unmasked();
    ByteBuffer bytes =
        Memory.allocate(array.size() * array.datatype().size(), ByteBuffer::allocate);
    array.read(0, bytes);
    return bytes.clear();
  }

  Table schema() {
    return Table.of(
        columns.values().stream().map(this::asAllHaveIt).toList(),
        0,
        unshared.isEmpty() ? firstMetadata : Node.of(shared));
  }

  List<String> unshared() {
    return Stream.concat(
            unshared.stream(),
            describedOtherwise.stream().map(name -> "the details of the column " + name))
        .toList();
  }

  /** What one file says of a column, such as the site of its times, may be untrue of the others. */
  private Column asAllHaveIt(Column model) {
    if (!describedOtherwise.contains(model.name())) {
      return model;
    }
    String frame = TreeColumns.frameOf(model).replaceFirst("^, ", "");
    Node time =
        Node.of(model.metadata().find("/time").map(kind -> Map.of("time", kind)).orElse(Map.of()));
    return model.describedAs(frame.isEmpty() ? null : frame).withMetadata(time);
  }

  long rows() {
    return rows;
  }

  /** Refuses a source that has been replaced since this was made by one with other columns. */
  void requireFit(Table schema) {
    for (Column column : schema.columns()) {
      Column model = columns.get(column.name());
      if (model == null
          || schema.columns().size() != columns.size()
          || !meaning(model).equals(meaning(column))
          || isWider(column.values().datatype(), model.values().datatype())
          || (column.values().hasMask() && !model.values().hasMask())) {
        throw new MismatchException("its columns have changed since the scan began");
      }
    }
  }

  /** A batch with the columns of the schema, in their order. */
  Table conform(Table batch) {
    List<Column> fitted = new ArrayList<>();
    for (Column model : columns.values()) {
      Column column = batch.column(model.name());
      NdArray values = column.values();
      Datatype type = model.values().datatype();
      if (!type.equals(values.datatype())) {
        NdArray wide =
            type.kind().isString()
                ? padded(values.unmasked(), type)
                : reals(values.unmasked(), model.name());
        values = values.hasMask() ? wide.withMask(values.mask()) : wide;
      }
      fitted.add(column.withValues(model.values().hasMask() ? masked(values) : values));
    }
    return Table.of(fitted, batch.rows(), batch.metadata());
  }

  private static NdArray padded(NdArray text, Datatype type) {
    int size = text.datatype().size();
    ByteBuffer narrow = Memory.allocate(text.size() * size, ByteBuffer::allocate);
    text.read(0, narrow);
    ByteBuffer wide = Memory.allocate(text.size() * type.size(), ByteBuffer::allocate);
    for (int i = 0; i < text.size(); i++) {
      wide.put(i * type.size(), narrow, i * size, size);
    }
    return NdArray.of(type, wide, text.shape());
  }

  private static NdArray reals(NdArray integers, String name) {
    long[] values = integers.readLongs();
    if (Arrays.stream(values).anyMatch(value -> value > 1L << 53 || value < -(1L << 53))) {
      throw new MismatchException(
          "the column "
              + name
              + " has floats in one file, and in another integers that no float holds");
    }
    return NdArray.of(Arrays.stream(values).asDoubleStream().toArray(), integers.shape());
  }
}
