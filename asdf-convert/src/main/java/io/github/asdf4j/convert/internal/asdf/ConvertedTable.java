package io.github.asdf4j.convert.internal.asdf;

import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.table.Destination;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.table.WholeTableFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A table in ASDF, with all the choices of storage that a conversion has.
 *
 * @param written takes the output's tree while its source can still be read
 */
public record ConvertedTable(Conversion conversion, Consumer<Located> written)
    implements WholeTableFormat {
  @Override
  public String extension() {
    return ".asdf";
  }

  @Override
  public void check(ExportSettings settings) {
    // The choices were checked when they were made.
  }

  @Override
  public void write(Table table, Provenance ofTable, Destination to, ExportSettings settings) {
    String standard =
        Objects.requireNonNullElse(AsdfFormat.standard(conversion), AsdfTable.STANDARD);
    // A view of a table does not know its file.
    Provenance provenance =
        ofTable.sources().isEmpty() ? Provenance.of(conversion.scan()) : ofTable;
    Located tree =
        new Located(
            conversion.input().root().file(),
            "",
            AsdfTable.tree(table, standard, provenance, settings));
    AsdfFormat.save(tree, AsdfFormat.storage(conversion), conversion);
    settings.losses().remark(OtherReaders.of(conversion.target(), conversion.options()));
    written.accept(tree);
  }
}
