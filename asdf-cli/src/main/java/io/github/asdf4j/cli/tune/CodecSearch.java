package io.github.asdf4j.cli.tune;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.WriteOptions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds a lossless codec for one array, one setting at a time. The choice goes by size alone, so
 * that it is the same on every machine; a slower setting has to win by a margin.
 */
final class CodecSearch {
  private static final int MAX_TYPE_SIZE = 255;
  private static final double ANY_GAIN = 1.01;
  private static final double CLEAR_GAIN = 1.05;
  private static final int[] BLOCK_KIB = {64, 1024};

  private final Sample sample;
  private final Set<Integer> typeSizes = new LinkedHashSet<>();
  private final List<Trial> trials = new ArrayList<>();
  private Blosc best = new Blosc("zstd", 1, "none", 1, 0);
  private double bestRatio;

  private record Blosc(String inner, int level, String shuffle, int typeSize, int blockKib) {
    Blosc withInner(String newInner, int newLevel) {
      return new Blosc(newInner, newLevel, shuffle, typeSize, blockKib);
    }

    String spelled() {
      return ("blosc:cname=" + inner + ",clevel=" + level + ",shuffle=" + shuffle)
          + (",typesize=" + typeSize + (blockKib == 0 ? "" : ",blocksize=" + blockKib + "k"));
    }
  }

  CodecSearch(NdArray array, int sampleBytes, WriteOptions options) {
    Datatype type = array.datatype();
    int element = type.kind() == Datatype.Kind.UCS4 ? Integer.BYTES : type.size();
    typeSizes.add(element <= MAX_TYPE_SIZE ? element : 1);
    long[] shape = array.shape();
    int row = 1;
    for (int axis = shape.length - 1;
        axis > 0 && shape[axis] * row * type.size() <= MAX_TYPE_SIZE;
        axis--) {
      row *= (int) shape[axis];
      typeSizes.add(row * type.size());
    }
    sample = new Sample(array, row, sampleBytes, options);
  }

  Advice run(List<String> pointers, long arrayBytes) {
    consider(new Blosc("zstd", 1, "none", typeSizes.iterator().next(), 0), 1);
    for (int typeSize : typeSizes) {
      if (typeSize > 1) {
        consider(new Blosc("zstd", 1, "byte", typeSize, 0), ANY_GAIN);
      }
      consider(new Blosc("zstd", 1, "bit", typeSize, 0), ANY_GAIN);
    }
    Blosc shuffled = best;
    for (int kib : BLOCK_KIB) {
      if (kib << 10 <= sample.size()) {
        consider(new Blosc("zstd", 1, shuffled.shuffle, shuffled.typeSize, kib), ANY_GAIN);
      }
    }
    consider(best.withInner("lz4", 5), 1 / ANY_GAIN);
    consider(best.withInner("zstd", 3), CLEAR_GAIN);
    consider(best.withInner("zstd", 5), CLEAR_GAIN);
    // What Python asdf reads without a plug-in, to compare with.
    trials.add(sample.tryCodec("lz4"));
    trials.add(sample.tryCodec("zlib:level=1"));
    Trial none = sample.tryCodec("none");
    trials.add(none);
    String winner = best.spelled();
    Trial chosen =
        trials.stream().filter(trial -> trial.codec().equals(winner)).findFirst().orElseThrow();
    trials.sort(Comparator.comparingDouble(Trial::ratio).reversed());
    return new Advice(
        pointers, arrayBytes, sample.size(), trials, bestRatio < CLEAR_GAIN ? none : chosen);
  }

  private void consider(Blosc settings, double margin) {
    Trial trial = sample.tryCodec(settings.spelled());
    trials.add(trial);
    if (trial.ratio() > bestRatio * margin) {
      best = settings;
      bestRatio = trial.ratio();
    }
  }
}
