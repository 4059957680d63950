package io.github.asdf4j.convert.internal.registry;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.convert.internal.asdf.AsdfFormat;
import io.github.asdf4j.convert.internal.asdf.ConvertedTable;
import io.github.asdf4j.convert.internal.fits.FitsImport;
import io.github.asdf4j.convert.internal.fits.FitsOutput;
import io.github.asdf4j.convert.internal.fits.FitsRewrite;
import io.github.asdf4j.convert.internal.format.AsdfChoices;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.HoldsTable;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.format.Replacement;
import io.github.asdf4j.convert.internal.format.TableOutput;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.loss.Unwritten;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.convert.internal.zarr.ZarrLosses;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.spi.Location;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Runs a conversion: the checks before it, its format, and the account of what was lost. */
public final class Converter {
  private Converter() {}

  /** Writes the target, and returns what the user should know about it. */
  public static List<String> run(Conversion conversion, OutputFormat format) {
    List<Located> selected = conversion.selected();
    ArrayView view = conversion.view();
    if (view.slice() != null
        && selected.stream().allMatch(at -> at.dataArrays().stream().allMatch(view::spares))) {
      throw selected.get(0).mismatch("there is no array to slice");
    }
    Replacement.check(conversion, format instanceof AsdfFormat && isFaithful(conversion));
    if (format instanceof FitsOutput && FitsRewrite.copyIfWhole(conversion)) {
      return List.of();
    }
    List<String> written = PendingChecks.forPass(() -> write(conversion, format));
    Losses losses = conversion.losses();
    if (conversion.request().joined().isEmpty()) {
      conversion.input().remarks().forEach(losses::omit);
      losses.omit("", Unwritten.in(selected, written));
    }
    FitsImport.omitUnits(conversion, format);
    ZarrLosses.report(conversion, format);
    LossReport.of(conversion, format).forEach(losses::omit);
    return losses.report();
  }

  private static List<String> write(Conversion conversion, OutputFormat format) {
    if (!conversion.request().isGiven()) {
      return format.write(conversion);
    } else if (format instanceof AsdfFormat) {
      Consumer<Located> compare =
          tree -> LossReport.of(tree, conversion).forEach(conversion.losses()::omit);
      return TableOutput.exportAsChosen(conversion, new ConvertedTable(conversion, compare));
    }
    return TableOutput.export(conversion, ((HoldsTable) format).table());
  }

  /** The tables of inputs that are joined. Each guards itself, and names what is left out of it. */
  public static List<Scan.Source> joined(
      List<Location> files,
      List<String> pointers,
      ReadOptions options,
      Path target,
      Losses losses) {
    Replacement.checkForCatalog(target, options);
    return TableSource.of(
        files,
        pointers,
        options,
        (input, choice) -> {
          Replacement.check(input.location(), input.root().node(), target, true);
          input.remarks().forEach(remark -> losses.omit(input.root().file() + ": " + remark));
          List<Located> selected = pointers.stream().map(input.root()::at).toList();
          losses.omit("", Unwritten.in(selected, choice.pointers()));
        });
  }

  private static boolean isFaithful(Conversion conversion) {
    return conversion.input().file() != null
        && !conversion.input().isText()
        && conversion.isWhole()
        && !conversion.request().isGiven()
        && conversion.view().isPlain()
        && !AsdfChoices.isLossy(conversion.encoding().codecs());
  }
}
