package io.github.asdf4j.convert.internal.registry;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.Block;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.convert.internal.asdf.AsdfTable;
import io.github.asdf4j.convert.internal.b2nd.B2ndFormat;
import io.github.asdf4j.convert.internal.format.AsdfChoices;
import io.github.asdf4j.convert.internal.format.Conversion;
import io.github.asdf4j.convert.internal.format.Input;
import io.github.asdf4j.convert.internal.format.OutputFormat;
import io.github.asdf4j.convert.internal.format.TableOutput;
import io.github.asdf4j.convert.internal.table.ExportSettings;
import io.github.asdf4j.convert.internal.table.TableFormat;
import io.github.asdf4j.convert.internal.tree.ChunkedArray;
import io.github.asdf4j.convert.internal.tree.Located;
import io.github.asdf4j.convert.internal.values.ArrayComparison;
import io.github.asdf4j.convert.internal.values.ArrayView;
import io.github.asdf4j.convert.internal.values.Tolerance;
import io.github.asdf4j.convert.internal.zfp.ZfpFormat;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Tells what lossy codecs did, by reading the output back beside the input. */
public final class LossReport {
  /** Rounds up, so that an error is never understated. */
  private static final MathContext DIGITS = new MathContext(4, RoundingMode.UP);

  private final Path target;
  private final ReadOptions options;

  /** By pointer, the deepest first. */
  private final Map<String, BlockEncoder> encoders =
      new TreeMap<>(Comparator.<String>reverseOrder());

  private LossReport(Map<String, String> codecs, Path target, ReadOptions options) {
    this.target = target;
    this.options = options.withVerify(false);
    codecs.forEach((pointer, codec) -> encoders.put(pointer, AsdfChoices.encoder(codec)));
  }

  /** A line for each array that a finished conversion gave to a lossy codec. */
  static List<String> of(Conversion conversion, OutputFormat format) {
    Map<String, String> codecs = conversion.encoding().codecs();
    if (format instanceof TableOutput
        || conversion.request().isGiven()
        || !AsdfChoices.isLossy(codecs)) {
      return List.of();
    }
    LossReport report = new LossReport(codecs, conversion.target(), conversion.options());
    if (format instanceof ZfpFormat || format instanceof B2ndFormat) {
      // These hold one array, and give it the codec whatever its type.
      return report.lines(List.of(conversion.oneArray()), conversion.view(), true);
    }
    Located tree = conversion.selection();
    List<Located> data = tree.dataArrays().stream().filter(tree.wcsParameters().negate()).toList();
    return report.lines(data, conversion.view(), false);
  }

  /** The same for a tree that was written as it is. */
  static List<String> of(Located written, Conversion conversion) {
    return of(written, conversion.encoding().codecs(), conversion.target(), conversion.options());
  }

  /** The writer of tables that a name asks for. That of ASDF reports on a lossy codec. */
  public static TableFormat tableFormat(Path target, ExportSettings settings) {
    TableFormat format = Formats.table(target);
    String codec = settings.codec();
    if (codec == null || !(format instanceof AsdfTable)) {
      return format;
    }
    ReadOptions options = ReadOptions.defaults().withThreads(settings.threads());
    return new AsdfTable(
        tree ->
            of(new Located(target.toString(), "", tree), Map.of("", codec), target, options)
                .forEach(settings.losses()::omit));
  }

  private static List<String> of(
      Located written, Map<String, String> codecs, Path target, ReadOptions options) {
    return AsdfChoices.isLossy(codecs)
        ? new LossReport(codecs, target, options)
            .lines(written.dataArrays(), ArrayView.PLAIN, false)
        : List.of();
  }

  private List<String> lines(List<Located> sources, ArrayView view, boolean everyType) {
    List<String> lines = new ArrayList<>();
    Set<Node> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    try (Input output = Formats.open(Location.of(target), options)) {
      List<Located> written = output.root().dataArrays();
      boolean lone = output.file() == null && written.size() == 1;
      for (Located source : sources) {
        NdArray before = view.of(source);
        if ((everyType || isLossy(source.pointer(), before)) && seen.add(source.node())) {
          Located after = lone ? written.get(0) : output.root().at(source.pointer());
          lines.add(line(source.pointer(), before, after.node().asArray(), lone));
        }
      }
    }
    return lines.isEmpty()
        ? List.of("the lossy codec suits no array, so none lost anything")
        : lines;
  }

  private boolean isLossy(String pointer, NdArray array) {
    Datatype.Kind kind = array.datatype().kind();
    for (Map.Entry<String, BlockEncoder> rule : encoders.entrySet()) {
      if (pointer.equals(rule.getKey())
          || (pointer.startsWith(rule.getKey() + "/")
              && rule.getValue().suits(array.datatype(), array.shape()))) {
        return rule.getValue().isLossy()
            && array.size() > 0
            && !kind.isComplex()
            && (kind.isFloat() || kind.isInteger());
      }
    }
    return false;
  }

  private String line(String pointer, NdArray before, NdArray after, boolean lone) {

    long stored =
        after
            .block()
            .map(Block::storedSize)
            .or(() -> ChunkedArray.of(after).map(ChunkedArray::storedBytes).filter(n -> n > 0))
            .orElseGet(() -> bytesAt(lone ? target : Path.of(target + pointer)));
    double ratio = (double) after.size() * after.datatype().size() / (double) stored;
    double error =
        ArrayComparison.of(before.unmasked(), after.unmasked(), new Tolerance(0, 0))
            .greatestError();
    return pointer
        + ": "
        + (stored == 0 ? "" : String.format(Locale.ROOT, "ratio %.2f, ", ratio))
        + "greatest error "
        + (Double.isFinite(error)
            ? BigDecimal.valueOf(error).round(DIGITS).stripTrailingZeros().toString()
            : "inf");
  }

  /** The size of a file or of all in a folder; 0 if there is none. */
  private static long bytesAt(Path path) {
    if (!Files.exists(path)) {
      return 0;
    }
    try (Stream<Path> files = Files.walk(path.toRealPath())) {
      return files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum();
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    }
  }
}
