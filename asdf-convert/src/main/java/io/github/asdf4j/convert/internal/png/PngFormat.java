package io.github.asdf4j.convert.internal.png;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.HoldsImage;
import io.github.asdf4j.convert.internal.image.Cutout;
import io.github.asdf4j.convert.internal.image.FlagMask;
import io.github.asdf4j.convert.internal.image.Picture;
import io.github.asdf4j.convert.internal.image.Plane;
import io.github.asdf4j.convert.internal.image.Preview;
import io.github.asdf4j.convert.internal.image.Product;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.internal.text.Faults;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** A picture of the science image. */
public final class PngFormat implements HoldsImage {
  @Override
  public List<String> extensions() {
    return List.of(".png");
  }

  @Override
  public Set<String> options() {
    return Set.of("--stretch", "--limits", "--png-size");
  }

  @Override
  public List<String> write(Conversion conversion) {
    if (conversion.selected().size() > 1) {
      throw new IllegalArgumentException("a picture shows one image; give --select only once");
    }
    Located root = conversion.input().root();
    Plane science =
        FlagMask.usable(Product.of(root, conversion.selected().get(0).pointer())).science();
    Located at = root.at(science.pointer());
    NdArray image =
        conversion.view().of(new Located(at.file(), at.pointer(), Node.of(science.array())));
    try {
      String caption =
          Preview.write(
              image,
              conversion.target(),
              conversion.picture(),
              conversion.replace(),
              conversion.progress());
      conversion.losses().remark(at.pointer() + ": " + caption);
      return List.of(at.pointer());
    } catch (MismatchException e) {
      throw Faults.at(e, at.place());
    }
  }

  @Override
  public List<String> writeImage(
      Cutout cutout, Path target, ExportSettings settings, Picture picture) {
    NdArray image = cutout.with(FlagMask.usable(cutout.product())).science().array();
    Preview.write(image, target, picture, settings.replace(), settings.progress());
    return List.of(cutout.product().science().pointer());
  }
}
