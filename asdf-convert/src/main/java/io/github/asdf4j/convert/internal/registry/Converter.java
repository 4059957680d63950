package io.github.asdf4j.convert.internal.registry;

import io.github.asdf4j.convert.internal.asdf.AsdfFormat;
import io.github.asdf4j.convert.internal.fits.FitsImport;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.format.Replacement;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.loss.Unwritten;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.convert.internal.zarr.ZarrLosses;
import io.github.asdf4j.internal.io.PendingChecks;
import java.util.List;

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
    List<String> written = PendingChecks.forPass(() -> format.write(conversion));
    Losses losses = conversion.losses();
    conversion.input().remarks().forEach(losses::omit);
    FitsImport.omitUnits(conversion, format);
    losses.omit("", Unwritten.in(selected, written));
    ZarrLosses.report(conversion, format);
    LossReport.of(conversion, format).forEach(losses::omit);
    return losses.report();
  }

  private static boolean isFaithful(Conversion conversion) {
    return conversion.input().file() != null
        && !conversion.input().isText()
        && conversion.isWhole()
        && conversion.columns().isEmpty()
        && conversion.view().isPlain()
        && !LossReport.isLossy(conversion.encoding().codecs());
  }
}
