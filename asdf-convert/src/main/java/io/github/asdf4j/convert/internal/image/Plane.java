package io.github.asdf4j.convert.internal.image;

import io.github.asdf4j.NdArray;
import org.jspecify.annotations.Nullable;

/**
 * One array of an image product.
 *
 * @param name its key in the tree
 * @param pointer where its ndarray is, inside the quantity if there is one
 * @param array its values, with rows and columns as the last two axes
 * @param unit its unit, as the file or the mission's schema spells it
 */
public record Plane(String name, String pointer, NdArray array, @Nullable String unit) {
  public long width() {
    long[] shape = array.shape();
    return shape[shape.length - 1];
  }

  public long height() {
    long[] shape = array.shape();
    return shape.length < 2 ? 1 : shape[shape.length - 2];
  }

  public Plane with(NdArray values) {
    return new Plane(name, pointer, values, unit);
  }
}
