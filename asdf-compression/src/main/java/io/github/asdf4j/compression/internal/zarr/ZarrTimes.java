package io.github.asdf4j.compression.internal.zarr;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.array.Masks;
import io.github.asdf4j.internal.array.StridedArray;
import java.util.Optional;

/** Zarr's dates and durations, which are read as counts with NaT masked. */
public final class ZarrTimes {
  private ZarrTimes() {}

  /** NumPy's name for the type of an array from Zarr, if it has dates or durations. */
  public static Optional<String> typeOf(NdArray array) {
    Metadata source = ChunkEncoder.sourceOf(array);
    return Optional.ofNullable(source == null ? null : source.zarray.get("dtype"))
        .filter(Dtypes::hasTimes)
        .map(Object::toString);
  }

  /** Whether an array's mask says only what its values say in Zarr. */
  public static boolean masksOnlyNaT(NdArray array) {
    return Masks.goesByValue((StridedArray) array) && typeOf(array).isPresent();
  }
}
