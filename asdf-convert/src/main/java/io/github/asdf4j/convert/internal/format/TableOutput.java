package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A format that holds one table, which {@link Export} writes. */
final class TableOutput implements OutputFormat {
  private final String extension;
  private final Set<String> options;

  TableOutput(String extension, String... options) {
    this.extension = extension;
    this.options = Set.of(options);
  }

  @Override
  public List<String> extensions() {
    return List.of(extension);
  }

  @Override
  public Set<String> options() {
    return options;
  }

  @Override
  public Optional<String> write(Conversion conversion) {
    return export(conversion);
  }

  static Optional<String> export(Conversion conversion) {
    Export export =
        Export.defaults()
            .withThreads(conversion.options().threads())
            .withReplace(conversion.replace())
            .withProgress(conversion.progress());
    for (Map.Entry<String, String> codec : conversion.encoding().codecs().entrySet()) {
      if (!codec.getKey().isEmpty()) {
        throw new IllegalArgumentException("a table has one --codec, without a pointer");
      }
      export = export.withCodec(codec.getValue());
    }
    Table table = TableChoice.of(conversion);
    export.write(table, conversion.target());
    return isPackedAbacus(table)
        ? Optional.of("these are the stored values; `catalog` gives AbacusSummit's physical ones")
        : Optional.empty();
  }

  private static boolean isPackedAbacus(Table table) {
    return table.metadata().find("/VelZSpace_to_kms").isPresent()
        && table.columns().stream().allMatch(column -> column.unit().isEmpty());
  }
}
