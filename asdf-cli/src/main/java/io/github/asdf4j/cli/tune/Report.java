package io.github.asdf4j.cli.tune;

import io.github.asdf4j.cli.inspect.Describe;
import io.github.asdf4j.cli.shell.Listing;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.internal.asdf.OtherReaders;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.text.Output;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Advice for people, and as JSON. */
final class Report {
  /** The smallest are shown, beside the chosen one and those that need no plug-in. */
  private static final int SHOWN_TRIALS = 6;

  private Report() {}

  /**
   * Prints the trials and the sizes. The last line is the options, or says to leave things alone.
   *
   * @param files how many ASDF files a folder has; 0 for a file
   */
  static void print(Output out, Advice advice, int files) {
    (advice.hasOneCodec() || !advice.isWorthIt() ? trials(advice) : arrays(advice)).print(out);
    if (advice.isWorthIt() && advice.hasOneCodec()) {
      out.line(
          "* The choice. A codec that is slower, or has fewer readers, must be clearly smaller to win.");
    }
    out.line("");
    double size = (double) advice.size();
    Advice.Forecast forecast = advice.forecast();
    out.line(
        "Size now:     "
            + Describe.bytes(size)
            + (files == 0 ? "" : " in " + files + (files == 1 ? " ASDF file" : " ASDF files")));
    out.line(
        (advice.isWorthIt() ? "Size to come: " : "Best found:   ")
            + (forecast.isExact() ? "" : "about ")
            + Describe.bytes(forecast.size())
            + " ("
            + change(size, forecast.size())
            + (forecast.isExact() ? ")" : ", estimated from samples)")
            + (advice.isWorthIt() ? "" : ", with " + forShell(advice.plan().arguments())));
    if (!advice.isWorthIt()) {
      out.line("No codec that was tried makes it clearly smaller, so leave it as it is.");
      return;
    }
    if (advice.changesReaders()) {
      readers(out, advice);
    }
    out.line("");
    out.line(
        "Give these options to convert " + (files == 0 ? "IN OUT.asdf:" : "FOLDER OUT --to asdf:"));
    out.line(forShell(advice.arguments()));
  }

  private static void readers(Output out, Advice advice) {
    out.line(
        "This changes who can read it: beside asdf4j, "
            + advice
                .readersToCome()
                .python()
                .map(name -> "it takes " + name)
                .orElse("Python asdf cannot")
            + ".");
    OtherReaders now = advice.readersNow();
    if (now.needAbacus()) {
      out.line(
          now.needAurora()
              ? "abacusutils reads only the dialect abacus."
              : "To stay with what every abacusutils reads, run tune with --dialect abacus.");
    }
  }

  private static Listing trials(Advice advice) {
    double now = advice.storedNow();
    Listing table = new Listing("llrrrr");
    table.add("", "codec for all arrays", "arrays", "change", "encode", "decode");
    table.add("", "(as they are)", Describe.bytes(now), "", "", "");
    Set<Double> sizes = new HashSet<>();
    for (Trial trial : advice.common().trials()) {
      boolean isAmongBest = sizes.add(trial.stored()) && sizes.size() <= SHOWN_TRIALS;
      if (!isAmongBest
          && !trial.equals(advice.common().best())
          && trial.codec().startsWith("blosc")) {
        continue;
      }
      table.add(
          advice.isWorthIt() && trial.equals(advice.common().best()) ? "*" : "",
          trial.codec(),
          Describe.bytes(trial.stored()),
          change(now, trial.stored()),
          Describe.bytes(trial.encodeSpeed()) + "/s",
          Describe.bytes(trial.decodeSpeed()) + "/s");
    }
    return table;
  }

  private static Listing arrays(Advice advice) {
    Listing table = new Listing("lrrlrr");
    table.add("array", "now", "to come", "codec", "encode", "decode");
    for (Sample sample : advice.arrays().keySet()) {
      Trial trial = advice.chosen(sample);
      table.add(
          sample.array().pointer(),
          Describe.bytes(sample.storedNow()),
          Describe.bytes(trial.stored()),
          trial.codec(),
          Describe.bytes(trial.encodeSpeed()) + "/s",
          Describe.bytes(trial.decodeSpeed()) + "/s");
    }
    return table;
  }

  private static String change(double before, double after) {
    return String.format(Locale.ROOT, "%+.1f%%", 100 * (after / before - 1));
  }

  private static String forShell(List<String> words) {
    return Text.safe(
        words.stream()
            .map(
                word ->
                    word.matches("[\\w/=:,.+-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" ")));
  }

  static Map<String, Object> json(String name, Advice advice) {
    return Json.object(
        "file",
        name,
        "size",
        advice.size(),
        "newSize",
        advice.isWorthIt() ? Math.round(advice.forecast().size()) : advice.size(),
        "exact",
        advice.forecast().isExact() || !advice.isWorthIt(),
        "changesReaders",
        advice.isWorthIt() && advice.changesReaders(),
        "trials",
        json(advice.common()),
        "arrays",
        advice.arrays().entrySet().stream()
            .map(array -> json(array.getKey(), array.getValue(), advice))
            .toList(),
        "arguments",
        advice.arguments());
  }

  /** The object for an input that has nothing to tune. */
  static Map<String, Object> json(String name, long size) {
    return Json.object(
        "file",
        name,
        "size",
        size,
        "newSize",
        size,
        "exact",
        true,
        "changesReaders",
        false,
        "trials",
        List.of(),
        "arrays",
        List.of(),
        "arguments",
        List.of());
  }

  private static Map<String, Object> json(Sample sample, CodecSearch own, Advice advice) {
    return Json.object(
        "pointer", sample.array().pointer(),
        "file", sample.array().file(),
        "bytes", sample.array().plainBytes(),
        "sampled", sample.size(),
        "codec", advice.chosen(sample).codec(),
        "trials", json(own));
  }

  private static List<Map<String, Object>> json(CodecSearch search) {
    return search.trials().stream()
        .map(
            trial ->
                Json.object(
                    "codec", trial.codec(),
                    "ratio", trial.ratio(),
                    "encode", Math.round(trial.encodeSpeed()),
                    "decode", Math.round(trial.decodeSpeed())))
        .toList();
  }
}
