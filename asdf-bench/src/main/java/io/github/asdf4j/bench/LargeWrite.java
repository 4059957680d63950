package io.github.asdf4j.bench;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.nio.ShortBuffer;
import java.nio.file.Path;
import java.util.Map;

/** Writes the array of {@code large.py} from a producer: each slab is noise plus its number. */
final class LargeWrite {
  private LargeWrite() {}

  /** Takes a file with the noise at {@code /noise}, the number of slabs, and the output. */
  public static void main(String[] args) {
    try (AsdfFile file = Asdf.open(Path.of(args[0]))) {
      NdArray slab = file.tree().at("/noise").asArray();
      short[] noise = slab.readShorts();
      long[] shape = {slab.shape()[0] * Long.parseLong(args[1]), slab.shape()[1]};
      NdArray array =
          NdArray.produced(
              slab.datatype(), shape, (start, into) -> fill(noise, start, into.asShortBuffer()));
      Asdf.write(Node.of(Map.of("data", array)), Path.of(args[2]));
    }
  }

  private static void fill(short[] noise, long start, ShortBuffer into) {
    while (into.hasRemaining()) {
      long at = start + into.position();
      int first = (int) (at % noise.length);
      int end = Math.min(noise.length, first + into.remaining());
      long slab = at / noise.length;
      for (int i = first; i < end; i++) {
        into.put((short) (noise[i] + slab));
      }
    }
  }
}
