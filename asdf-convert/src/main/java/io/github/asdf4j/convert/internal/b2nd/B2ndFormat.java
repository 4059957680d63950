package io.github.asdf4j.convert.internal.b2nd;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.frame.B2ndArray;
import io.github.asdf4j.compression.internal.frame.B2ndWriter;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.InputFormat;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.loss.Losses;
import io.github.asdf4j.convert.internal.npy.NumpyDtype;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.plugin.CodecChoice;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** One array as a Blosc2 frame of tiles. */
public final class B2ndFormat implements InputFormat, OutputFormat {
  @Override
  public List<String> extensions() {
    return List.of(".b2nd");
  }

  @Override
  public Input open(Location location, ReadOptions options) {
    List<String> names = new ArrayList<>();
    Input input = Input.viewing(location, source -> view(source, options, names));
    List<String> remarks =
        names.isEmpty()
            ? List.of()
            : List.of("left out the Blosc2 attributes " + Losses.listed(names));
    return new Input(location, input.root(), null, false, remarks, input.release());
  }

  private static NdArray view(ByteSource source, ReadOptions options, List<String> attributes) {
    try {
      B2ndArray stored = B2ndArray.open(source);
      attributes.addAll(B2ndArray.attributeNames(source));
      Origin origin = new Origin(stored::pieces, source.name(), options);
      return NumpyDtype.view(origin, stored.dtype(), stored.itemSize(), stored.shape());
    } catch (AsdfException e) {
      throw Faults.at(e, source.name());
    }
  }

  @Override
  public Set<String> options() {
    return Set.of("--codec", "--tile");
  }

  @Override
  public List<String> write(Conversion conversion) {
    Located at = conversion.oneArray();
    NdArray array = conversion.view().withoutMask(at, conversion.losses());
    CodecChoice choice = conversion.encoding().codecFor(at.pointer(), "blosc2");
    new B2ndWriter(array, NumpyDtype.text(array.datatype()), choice)
        .write(
            conversion.target(), conversion.replace(), conversion.options(), conversion.progress());
    return List.of(at.pointer());
  }
}
