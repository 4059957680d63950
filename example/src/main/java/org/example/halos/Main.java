package org.example.halos;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Validation;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.schema.Schemas;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;

/** Validates a compressed halo catalogue, sums a column, and saves three as Parquet and FITS. */
public final class Main {
  private Main() {}

  /** Takes the catalogue and a folder for the outputs. */
  public static void main(String[] arguments) {
    Path catalogue = Path.of(arguments[0]);
    Path folder = Path.of(arguments[1]);

    Validation validation = Schemas.builtIn().validate(catalogue, ReadOptions.defaults());
    if (!validation.isValid()) {
      validation.problems().forEach(System.err::println);
      System.exit(1);
    }

    try (AsdfFile file = Asdf.open(catalogue)) {
      long[] counts = file.tree().at("/data/N").asArray().readLongs();
      System.out.println(counts.length + " halos of " + LongStream.of(counts).sum() + " particles");

      Table halos = Table.in(file.tree()).get("/data").select(List.of("id", "N", "x_com"));
      Export.defaults().write(halos, folder.resolve("halos.parquet"));
      Export.defaults().write(halos, folder.resolve("halos.fits"));
    }
  }
}
