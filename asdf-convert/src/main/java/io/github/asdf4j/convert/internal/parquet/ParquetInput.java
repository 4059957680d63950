package io.github.asdf4j.convert.internal.parquet;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.astro.internal.rows.DeferredColumn;
import io.github.asdf4j.convert.internal.asdf.AsdfTable;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.table.IsoTime;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A Parquet file as a tree with a table at {@code /data}. Opening it reads only the footer. */
public final class ParquetInput implements InputFormat {
  @Override
  public List<String> extensions() {
    return List.of(".parquet", ".parq", ".pq");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    ByteSource source = location.open();
    try {
      Losses losses = new Losses(true);
      Located root = new Located(location.name(), "", tree(source, options, losses));
      return new Input(location, root, null, false, losses.lost(), source::close);
    } catch (RuntimeException e) {
      source.close();
      throw e;
    }
  }

  /** The tree of a source, which must stay open while values are read. */
  public static Node tree(ByteSource source, ReadOptions options, Losses losses) {
    try {
      Footer file = Footer.read(source, options);
      List<Field> fields = Field.allIn(file.content().getSchema());
      FooterKeys keys = new FooterKeys(file, fields, losses);
      fields.removeIf(field -> keys.of(field.name()).isMask);
      List<Node> columns = new ArrayList<>();
      for (Field field : fields) {
        StoredColumn stored = new StoredColumn(file, field, keys.of(field.name()));
        if (stored.lacksZone()) {
          losses.omit(IsoTime.takenForUtc(field.name()));
        }
        columns.add(node(stored, file, losses));
      }
      return AsdfTable.tree(Table.of(List.of(), keys.metadata()), AsdfTable.STANDARD, losses)
          .with("/data/colnames", fields.stream().map(Field::name).toList())
          .with("/data/columns", columns);
    } catch (AsdfException e) {
      throw e.inFile(source.name());
    }
  }

  private static Node node(StoredColumn stored, Footer file, Losses losses) {
    Optional<Column> ready = stored.ready();
    Table alone = Table.of(List.of(ready.orElseGet(stored::standIn)), Node.of(Map.of()));
    Node node = AsdfTable.tree(alone, AsdfTable.STANDARD, losses).at("/data/columns/0");
    if (ready.isPresent()) {
      return node;
    }
    DeferredColumn values =
        new DeferredColumn(
            file.source().name(), file.options(), file.rows(), stored::column, stored::inTree);
    return node.with(node.asMap().containsKey("data") ? "/data" : "/value", values.root().node());
  }
}
