package io.github.asdf4j.cli.tune;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.cli.tune.Advice.Forecast;
import io.github.asdf4j.convert.internal.asdf.OtherReaders;
import io.github.asdf4j.spi.Location;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Picks codecs from samples, and then finds what they make of the whole files. The work is bounded
 * however many and however large those are.
 */
final class Tuner implements AutoCloseable {
  /** Below this, headers outweigh what a codec's settings can change. */
  static final int MIN_ARRAY_BYTES = 1 << 10;

  private static final int SAMPLED_FILES = 16;
  private static final int SAMPLED_SMALL_FILES = 64;
  private static final int SAMPLED_ARRAYS = 128;
  private static final int SEARCHED_BYTES = 16 << 20;
  private static final int MEASURED_FILES = 1000;
  private static final int MEASURED_BYTES = 512 << 20;
  private static final int ESTIMATING_BYTES = 64 << 20;

  /** What an array's own codec must save of the whole, to be worth an option. */
  private static final double OPTION_SHARE = 0.002;

  /** What it takes to trade blsc for bsc2, which fewer programs read. */
  private static final double NEW_LABEL_GAIN = 1.03;

  private static final String ABACUS = "abacus";

  /** A file, and the bytes that it takes. */
  record Source(Location location, long size) {}

  private final List<Source> sources;
  private final Function<Source, TunedFile> opener;
  private final Consumer<AsdfException> faults;
  private final Map<Source, TunedFile> open = new LinkedHashMap<>();
  private final OtherReaders readersNow = new OtherReaders();
  private long size;

  Tuner(List<Source> sources, Function<Source, TunedFile> opener, Consumer<AsdfException> faults) {
    this.sources = sources;
    this.opener = opener;
    this.faults = faults;
    this.size = sources.stream().mapToLong(Source::size).sum();
  }

  /**
   * The advice, unless no array is large enough.
   *
   * @param isFolder whether the options must suit every file, and so can have no pointers
   */
  Optional<Advice> tune(@Nullable String wanted, boolean isFolder, DoubleConsumer progress) {
    List<Representative<Source>> drawn =
        Representative.from(
            sources, Source::size, size <= SEARCHED_BYTES ? SAMPLED_SMALL_FILES : SAMPLED_FILES);
    drawn.forEach(one -> attempt(() -> open.put(one.item(), opener.apply(one.item()))));
    open.forEach(
        (source, file) -> {
          readersNow.addAll(file.readers());
          size += file.size() - source.size();
        });
    String dialect = wanted == null && readersNow.needAbacus() ? ABACUS : wanted;
    List<Sample> samples = samples(drawn, dialect);
    if (samples.stream().allMatch(sample -> sample.array().plainBytes() < MIN_ARRAY_BYTES)) {
      return Optional.empty();
    }
    CodecSearch.Rules rules = rules(dialect, wanted != null);
    // This round only lets the JVM load and compile the codecs.
    Sample largest = Collections.max(samples, Comparator.comparingInt(Sample::size));
    new CodecSearch(List.of(largest), rules).best();
    largest.forgetTrials();
    Map<Sample, CodecSearch> own = new LinkedHashMap<>();
    for (Sample sample : samples) {
      own.put(sample, new CodecSearch(List.of(sample), rules));
      progress.accept(0.5 * own.size() / samples.size());
    }
    CodecSearch common = new CodecSearch(samples, rules);
    progress.accept(0.7);
    Map<String, String> codecs = new LinkedHashMap<>();
    open.values().iterator().next().pointers().forEach(at -> codecs.put(at, common.best().codec()));
    Plan one = new Plan(codecs, dialect);
    Advice advice =
        new Advice(one, size, forecast(one, drawn, isFolder), common, own, readersNow, isFolder);
    return Optional.of(isFolder ? advice : withOwnCodecs(advice, drawn));
  }

  private List<Sample> samples(List<Representative<Source>> drawn, @Nullable String dialect) {
    List<Sample> samples = new ArrayList<>();
    for (Representative<Source> one : drawn) {
      TunedFile file = open.get(one.item());
      if (file != null) {
        attempt(
            () ->
                file.samples(
                        Math.max(4, SAMPLED_ARRAYS / drawn.size()),
                        (long) (SEARCHED_BYTES * share(one)),
                        one.weight(),
                        dialect)
                    .forEach(samples::add));
      }
    }
    return samples;
  }

  /** Whoever names the dialect abacus for files without bsc2 gets what every abacusutils reads. */
  private CodecSearch.Rules rules(@Nullable String dialect, boolean isNamed) {
    if (!ABACUS.equalsIgnoreCase(dialect)) {
      return new CodecSearch.Rules(false, CodecSearch.ANY_GAIN);
    }
    return readersNow.needAurora()
        ? new CodecSearch.Rules(true, CodecSearch.ANY_GAIN)
        : new CodecSearch.Rules(false, isNamed ? Double.POSITIVE_INFINITY : NEW_LABEL_GAIN);
  }

  /** Gives arrays codecs of their own, if that gains clearly on one for all. */
  private Advice withOwnCodecs(Advice one, List<Representative<Source>> drawn) {
    double before = one.forecast().size();
    Set<String> winners = new HashSet<>(Set.of(one.common().best().codec()));
    one.arrays().values().forEach(search -> winners.add(search.best().codec()));
    // The codec for the other arrays is the one that leaves the fewest exceptions.
    Plan plan =
        one.common().trials().stream()
            .map(Trial::codec)
            .filter(winners::contains)
            .map(general -> withExceptions(one, general))
            .min(Comparator.comparingInt(other -> other.codecs().size()))
            .orElseThrow();
    double saved = one.common().best().stored();
    for (Sample sample : one.arrays().keySet()) {
      saved -= sample.tryCodec(plan.codecOf(sample.array().pointer())).stored();
    }
    if ((before - saved) * CodecSearch.CLEAR_GAIN > before) {
      return one;
    }
    Forecast forecast = forecast(plan, drawn, false);
    return forecast.size() * CodecSearch.CLEAR_GAIN > before
        ? one
        : new Advice(plan, size, forecast, one.common(), one.arrays(), readersNow, false);
  }

  private static Plan withExceptions(Advice one, String general) {
    Map<String, String> codecs = new LinkedHashMap<>(one.plan().codecs());
    codecs.replaceAll((pointer, codec) -> general);
    one.arrays()
        .forEach(
            (sample, own) -> {
              double gain = sample.tryCodec(general).stored() - own.best().stored();
              if (gain > one.forecast().size() * OPTION_SHARE) {
                sample.array().pointers().forEach(at -> codecs.put(at, own.best().codec()));
              }
            });
    return new Plan(codecs, one.plan().dialect());
  }

  /** Writes each file that fits its share of the work, and estimates the others. */
  private Forecast forecast(Plan plan, List<Representative<Source>> drawn, boolean onlyIfSmaller) {
    boolean all = sources.size() <= MEASURED_FILES && size <= MEASURED_BYTES / 4;
    List<Representative<Source>> files =
        all ? Representative.from(sources, Source::size, MEASURED_FILES) : drawn;
    List<Forecast> changes = new ArrayList<>();
    for (Representative<Source> one : files) {
      attempt(
          () -> {
            TunedFile kept = open.get(one.item());
            if (kept != null) {
              changes.add(change(kept, plan, one));
              return;
            }
            try (TunedFile file = opener.apply(one.item())) {
              changes.add(change(file, plan, one));
            }
          });
    }
    return new Forecast(
        (double) size
            + changes.stream()
                .mapToDouble(change -> onlyIfSmaller ? Math.min(0, change.size()) : change.size())
                .sum(),
        files.size() == sources.size() && changes.stream().allMatch(Forecast::isExact));
  }

  /** The bytes that a plan adds to the files for which one stands. */
  private Forecast change(TunedFile file, Plan plan, Representative<Source> one) {
    boolean exact = file.work() <= MEASURED_BYTES * share(one);
    double before = (double) file.size();
    double after =
        exact
            ? (double) file.measure(plan)
            : file.estimate(plan, SAMPLED_ARRAYS, (long) (ESTIMATING_BYTES * share(one)));
    return new Forecast(one.weight() * (after - before), exact);
  }

  /** The part of all the bytes that a file stands for. */
  private double share(Representative<Source> one) {
    return sources.size() == 1 ? 1 : one.weight() * (double) one.item().size() / (double) size;
  }

  /** A bad file among many is reported, and counts as staying as it is. */
  private void attempt(Runnable step) {
    try {
      step.run();
    } catch (AsdfException e) {
      if (e instanceof CancelledException || sources.size() == 1) {
        throw e;
      }
      faults.accept(e);
    }
  }

  @Override
  public void close() {
    open.values().forEach(TunedFile::close);
  }
}
