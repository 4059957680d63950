package io.github.asdf4j.convert.internal.npy;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.HoldsTable;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.format.TableChoice;
import io.github.asdf4j.convert.internal.format.TableOutput;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;

/** One array as a NumPy file, or one table as an array of records. */
public final class NpyFormat implements InputFormat, HoldsTable {
  @Override
  public List<String> extensions() {
    return List.of(".npy");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    List<String> remarks = new ArrayList<>();
    Input input = Input.viewing(location, source -> NpyReader.view(source, options, remarks));
    return new Input(location, input.root(), null, false, List.copyOf(remarks), input.release());
  }

  @Override
  public List<String> write(Conversion conversion) {
    if (isTable(conversion)) {
      return TableOutput.export(conversion, table());
    }
    Located at = oneArray(conversion);
    NdArray array = conversion.view().withoutMask(at, conversion.losses());
    NpyWriter.write(array, conversion.target(), conversion.replace(), conversion.progress());
    return List.of(at.pointer());
  }

  private static Located oneArray(Conversion conversion) {
    try {
      return conversion.oneArray();
    } catch (MismatchException e) {
      Located top = conversion.selected().get(0);
      throw TableChoice.unequalArrays(top)
          .<AsdfException>map(
              cause -> new MismatchException(e.getMessage() + "; " + cause + TableChoice.NPZ))
          .orElse(e);
    }
  }

  @Override
  public TableFormat table() {
    return new NpyTable();
  }

  /** A lone array is written as it is, even if it could pass for a table. */
  private static boolean isTable(Conversion conversion) {
    return !conversion.isOfLoneImage()
        && conversion.selected().stream().mapToInt(at -> at.dataArrays().size()).sum() > 1
        && conversion.tables().candidates().size() == 1;
  }
}
