package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.MappingNode;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.internal.tree.Tags;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** An ASDF file with an astropy table at {@code /data}. */
public final class AsdfTable implements TableFormat {
  public static final String STANDARD = "1.6.0";
  private static final String TABLE = "tag:astropy.org:astropy/table/table-";

  /** The schema wants one of these in a column's own name; {@code colnames} takes any name. */
  private static final Pattern LETTER = Pattern.compile("[A-Za-z_]");

  @Override
  public String extension() {
    return ".asdf";
  }

  @Override
  public Set<TablePart> lacks() {
    return Set.of();
  }

  @Override
  public void write(Table table, Path target, ExportSettings settings) {
    WriteOptions options =
        WriteOptions.defaults()
            .withStandard(STANDARD)
            .withThreads(settings.threads())
            .withReplace(settings.replace())
            .withProgress(settings.progress());
    Asdf.write(
        tree(table, STANDARD),
        target,
        settings.codec() == null ? options : options.withCodec(settings.codec()));
  }

  /**
   * The root of a file that holds a table. Only the masks of times are read before it is written.
   *
   * @param standard the version of the standard that the file will have, which decides the tags
   */
  public static Node tree(Table table, String standard) {
    boolean old = standard.matches("1\\.[0-5]\\.0");
    List<Node> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      if (column.timeScale().isPresent() && !Rows.anyMissing(column)) {
        columns.add(
            times(column).withTag(Tags.ASDF + (old ? "time/time-1.1.0" : "time/time-1.4.0")));
      } else {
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

  private static Node column(Column column) {
    Map<String, Object> node = new LinkedHashMap<>();
    node.put("name", LETTER.matcher(column.name()).find() ? column.name() : "_" + column.name());
    if (column.timeScale().isPresent()) {
      // astropy drops the mask of a time node, and would show missing times as real ones.
      node.put("data", text(column).withMask(column.values().mask()));
      node.put("meta", Map.of("scale", column.timeScale().get()));
    } else {
      node.put("data", column.values());
    }
    // Without a tag astropy reads both its own spelling of a unit and VOUnit's.
    column.unit().ifPresent(unit -> node.put("unit", unit));
    column.description().ifPresent(text -> node.put("description", text));
    return Node.of(node);
  }

  private static Node times(Column column) {
    Map<String, Object> node = new LinkedHashMap<>();
    if (column.values().size() == 0) {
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
