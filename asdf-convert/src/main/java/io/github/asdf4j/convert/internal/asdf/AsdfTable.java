package io.github.asdf4j.convert.internal.asdf;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.table.Cells;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.IsoTime;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.TablePart;
import io.github.asdf4j.convert.internal.table.WholeTableFormat;
import io.github.asdf4j.convert.internal.values.Checksums;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.tree.Tags;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** An ASDF file with a table at {@code /data}: astropy's, or a plain mapping of arrays. */
public final class AsdfTable implements WholeTableFormat {
  public static final String STANDARD = "1.6.0";
  private static final String TABLE = "tag:astropy.org:astropy/table/table-";

  /** The schema wants one of these in a column's own name; {@code colnames} takes any name. */
  private static final Pattern LETTER = Pattern.compile("[A-Za-z_]");

  private final Consumer<Node> written;

  public AsdfTable() {
    this(tree -> {});
  }

  /** Hands each output's tree to a listener, while the values of its source can still be read. */
  public AsdfTable(Consumer<Node> written) {
    this.written = written;
  }

  @Override
  public String extension() {
    return ".asdf";
  }

  @Override
  public void check(ExportSettings settings) {
    // A wrong codec must not show only after all the rows have been spooled.
    Node nothing = Node.of(Map.of("data", NdArray.of(new float[0])));
    WriteOptions options = options(settings.withAsdf(null, settings.dialect(), List.of()));
    Asdf.write(nothing, OutputStream.nullOutputStream(), options);
  }

  @Override
  public void write(Table table, Provenance provenance, Destination to, ExportSettings settings) {
    Node tree = tree(table, STANDARD, provenance, settings);
    // The writer copies blocks without reading their values. A stream's bytes leave at once.
    for (Runnable check : Checksums.ofBlocks(tree)) {
      if (to.isStream()) {
        check.run();
      } else {
        PendingChecks.require(check, check);
      }
    }
    to.write(tree, options(settings).withProgress(settings.progress()));
    written.accept(tree);
  }

  private static WriteOptions options(ExportSettings settings) {
    WriteOptions options =
        WriteOptions.defaults().withStandard(STANDARD).withThreads(settings.threads());
    if (settings.codec() != null) {
      options = options.withCodec(settings.codec());
    }
    if (settings.dialect() != null) {
      options = options.withDialect(settings.dialect());
    }
    long[] tile = settings.tile().stream().mapToLong(Long::longValue).toArray();
    return tile.length == 0 ? options : options.withTile(tile);
  }

  /** The root of a file that holds a table in the chosen layout, and says where it came from. */
  public static Node tree(
      Table table, String standard, Provenance provenance, ExportSettings settings) {
    Node root =
        "plain".equals(settings.layout())
            ? plain(table, settings.losses())
            : tree(table, standard, settings.losses());
    return provenance.recordIn(root, table.metadata(), standard);
  }

  /** As Abacus has it, which Python's asdf reads without astropy. */
  private static Node plain(Table table, Losses losses) {
    Map<String, Object> data = new LinkedHashMap<>();
    for (Column column : table.columns()) {
      NdArray values = column.values();
      if (column.timeScale().isPresent()) {
        values = values.hasMask() ? text(column).withMask(values.mask()) : text(column);
      }
      data.put(column.name(), values);
    }
    TablePart.UNITS.omit(table, losses);
    TablePart.DESCRIPTIONS.omit(table, losses);
    TablePart.TIME_SCALES.omit(table, losses);
    TablePart.omitColumnMetadata(table, losses);
    return Node.of(Map.of("data", data)).with("/header", table.metadata());
  }

  /**
   * The root of a file that holds a table. Only the masks of times are read before it is written.
   *
   * @param standard the version of the standard that the file will have, which decides the tags
   */
  public static Node tree(Table table, String standard, Losses losses) {
    boolean old = standard.matches("1\\.[0-5]\\.0");
    List<Node> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      boolean isTime =
          column.timeScale().isPresent() || column.metadata().find("/time").isPresent();
      if (isTime && !Cells.anyMissing(column)) {
        if (column.timeScale().isPresent() && !column.description().orElse("").isEmpty()) {
          losses.omit("the description of", List.of(column.name()));
        }
        columns.add(
            times(column).withTag(Tags.ASDF + (old ? "time/time-1.1.0" : "time/time-1.4.0")));
      } else {
        if (isTime) {
          losses.remark(
              column.name() + " is a plain column, because astropy drops the mask of a Time");
        }
        columns.add(
            column(column).withTag(Tags.ASDF + (old ? "core/column-1.0.0" : "table/column-1.2.0")));
      }
    }
    Map<String, Object> node = new LinkedHashMap<>();
    node.put("colnames", table.columns().stream().map(Column::name).toList());
    node.put("columns", columns);
    if (table.metadata() instanceof MappingNode meta && !meta.entries().isEmpty()) {
      node.put("meta", meta);
    }
    node.put("qtable", false);
    return Node.of(Map.of("data", Node.of(node).withTag(TABLE + (old ? "1.0.0" : "1.3.0"))));
  }

  /** The same tree, for a caller that writes nothing. */
  public static Node tree(Table table, String standard) {
    return tree(table.unrounded(), standard, new Losses(true));
  }

  private static Node column(Column column) {
    Map<String, Object> node = new LinkedHashMap<>();
    node.put("name", LETTER.matcher(column.name()).find() ? column.name() : "_" + column.name());
    Map<String, Object> meta = new LinkedHashMap<>();
    // The schema allows a column no key of its own for a display format.
    column
        .metadata()
        .asMap()
        .forEach(
            (key, value) ->
                (key.equals("meta") ? node : meta)
                    .put(key.equals("format") ? "__format__" : key, value));
    if (column.timeScale().isPresent()) {
      // astropy drops the mask of a time node, and would show missing times as real ones.
      node.put("data", text(column).withMask(column.values().mask()));
      meta.put("scale", column.timeScale().get());
    } else {
      node.put("data", column.values());
    }
    if (!meta.isEmpty()) {
      column
          .metadata()
          .find("/meta")
          .filter(MappingNode.class::isInstance)
          .ifPresent(own -> own.asMap().forEach(meta::putIfAbsent));
      node.put("meta", meta);
    }
    // Without a tag astropy reads both its own spelling of a unit and VOUnit's.
    column.unit().ifPresent(unit -> node.put("unit", unit));
    column.description().ifPresent(text -> node.put("description", text));
    return Node.of(node);
  }

  private static Node times(Column column) {
    Map<String, Object> node = new LinkedHashMap<>();
    column.metadata().find("/location").ifPresent(place -> node.put("location", place));
    if (column.timeScale().isEmpty()) {
      node.putAll(column.metadata().at("/time").asMap());
      node.put("value", column.values().unmasked());
      return Node.of(node);
    } else if (column.values().size() == 0) {
      node.put("format", "iso"); // There is no value to tell it by.
    }
    node.put("scale", column.timeScale().orElseThrow());
    node.put("value", text(column));
    return Node.of(node);
  }

  /** Times are text, because one double cannot hold their microseconds. */
  private static NdArray text(Column column) {
    NdArray micros = column.values().filled(0L);
    Datatype type = Datatype.string(Datatype.Kind.UCS4, IsoTime.LENGTH);
    return NdArray.produced(
        type,
        micros.shape(),
        (start, into) -> {
          long[] times = new long[into.remaining() / type.size()];
          micros.read(start, times);
          for (long time : times) {
            IsoTime.fixed(time, column).chars().forEach(into::putInt);
          }
        });
  }
}
