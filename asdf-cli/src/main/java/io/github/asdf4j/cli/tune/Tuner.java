package io.github.asdf4j.cli.tune;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.convert.internal.tree.Located;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** Recommends codecs from samples. The more arrays there are, the smaller each sample is. */
public final class Tuner {
  /** Below this, headers outweigh what a codec's settings can change. */
  public static final int MIN_ARRAY_BYTES = 1 << 10;

  private static final int ALL_SAMPLES_BYTES = 20 << 20;
  private static final int MIN_SAMPLE_BYTES = 16 << 10;
  private static final int MAX_SAMPLE_BYTES = 4 << 20;

  private Tuner() {}

  /** Tunes the arrays that are large enough. The options give the dialect. */
  public static List<Advice> tune(
      List<Located> arrays, WriteOptions options, DoubleConsumer progress) {
    Map<Object, List<Located>> byBlock = new LinkedHashMap<>();
    for (Located at : arrays) {
      Object block = at.node().asArray().block().map(Object.class::cast).orElse(at.node());
      byBlock.computeIfAbsent(block, key -> new ArrayList<>()).add(at);
    }
    List<List<Located>> groups = new ArrayList<>(byBlock.values());
    groups.forEach(group -> group.sort(Comparator.comparingLong(Tuner::bytes).reversed()));
    groups.removeIf(group -> bytes(group.get(0)) < MIN_ARRAY_BYTES);
    int share = ALL_SAMPLES_BYTES / Math.max(1, groups.size());
    int sampleBytes = Math.max(MIN_SAMPLE_BYTES, Math.min(MAX_SAMPLE_BYTES, share));
    List<Advice> advice = new ArrayList<>();
    for (List<Located> group : groups) {
      NdArray array = group.get(0).node().asArray().unmasked();
      List<String> pointers = group.stream().map(Located::pointer).distinct().toList();
      if (advice.isEmpty()) {
        // This round only lets the JVM load and compile the codecs.
        new CodecSearch(array, MAX_SAMPLE_BYTES / 4, options).run(pointers, 0);
      }
      advice.add(new CodecSearch(array, sampleBytes, options).run(pointers, bytes(group.get(0))));
      progress.accept((double) advice.size() / groups.size());
    }
    return advice;
  }

  private static long bytes(Located at) {
    NdArray array = at.node().asArray();
    return array.size() * array.datatype().size();
  }

  /**
   * The values for {@code --codec}.
   *
   * @param wholeFile whether the commonest codec may be given without a pointer
   */
  public static List<String> codecs(List<Advice> advice, boolean wholeFile) {
    Map<String, Integer> uses = new LinkedHashMap<>();
    advice.forEach(one -> uses.merge(one.chosen().codec(), 1, Integer::sum));
    List<String> codecs = new ArrayList<>();
    String general = "";
    if (wholeFile && !uses.isEmpty()) {
      general = Collections.max(uses.entrySet(), Map.Entry.comparingByValue()).getKey();
      codecs.add(general);
    }
    for (Advice one : advice) {
      for (String pointer : one.pointers()) {
        // A mask would otherwise take the codec of its array.
        if (!one.chosen().codec().equals(general) || pointer.endsWith("/mask")) {
          codecs.add(pointer + "=" + one.chosen().codec());
        }
      }
    }
    return codecs;
  }
}
