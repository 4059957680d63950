package io.github.asdf4j.convert.internal.csv;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.asdf.AsdfTable;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** CSV, TSV and ECSV as input. The first line tells ECSV, which archives also name {@code .csv}. */
public final class CsvFormat implements InputFormat {
  @Override
  public List<String> extensions() {
    return List.of(".csv", ".tsv", ".ecsv");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    CellStore store = new CellStore(location.name());
    try (ByteSource source = location.open()) {
      String name = location.fileName().toLowerCase(Locale.ROOT);
      List<String> preamble = new Rows(source, ',').preamble();
      List<String> remarks = new ArrayList<>();
      Table table;
      if (name.endsWith(".ecsv") || EcsvImport.isEcsv(preamble)) {
        table = new EcsvImport(remarks).read(source, preamble, store, options);
      } else {
        CsvLayout layout = CsvLayout.of(source, preamble, name.endsWith(".tsv"));
        table = new CsvImport(source, layout, store, remarks).read();
      }
      Losses losses = new Losses(true);
      Node tree = AsdfTable.tree(table, AsdfTable.STANDARD, losses);
      remarks.addAll(losses.lost());
      Located root = new Located(location.name(), "", tree);
      return new Input(location, root, null, false, List.copyOf(remarks), store::close);
    } catch (RuntimeException e) {
      store.close();
      throw e instanceof AsdfException fault ? Faults.at(fault, location.name(), "") : e;
    }
  }
}
