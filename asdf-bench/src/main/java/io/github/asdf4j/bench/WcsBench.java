package io.github.asdf4j.bench;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Slice;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.Wcs;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;

/** Our side of the {@code wcs} suite. */
final class WcsBench {
  private static final String WCS = "/roman/meta/wcs";
  private static final int CUTOUT_SIDE = 100;

  private WcsBench() {}

  /**
   * Takes the stopwatch, the image and the threads. Then {@code cutout}, RA and declination; or
   * {@code to-sky} or {@code to-pixel}, a file of points and a file for the results.
   */
  public static void main(String[] args) {
    Stopwatch stopwatch = Stopwatch.parse(args[0]);
    ReadOptions options = ReadOptions.defaults().withThreads(Integer.parseInt(args[2]));
    Supplier<AsdfFile> image = () -> Asdf.open(Path.of(args[1]), options);
    if (args[3].equals("cutout")) {
      double ra = Double.parseDouble(args[4]);
      double dec = Double.parseDouble(args[5]);
      Stopwatch.Timing<Values> timing = stopwatch.time(() -> cutout(image, ra, dec));
      timing.print(timing.result().crc());
      return;
    }
    try (AsdfFile file = image.get();
        AsdfFile points = Asdf.open(Path.of(args[4]))) {
      Wcs wcs = Wcs.of(file.tree().at(WCS));
      double[] a = points.tree().at("/first").asArray().readDoubles();
      double[] b = points.tree().at("/second").asArray().readDoubles();
      boolean toSky = args[3].equals("to-sky");
      Stopwatch.Timing<double[][]> timing =
          stopwatch.time(() -> toSky ? wcs.toSky(a, b) : wcs.toPixel(a, b));
      Map<String, NdArray> results =
          Map.of(
              "first", NdArray.of(timing.result()[0], a.length),
              "second", NdArray.of(timing.result()[1], a.length));
      Asdf.write(Node.of(results), Path.of(args[5]), WriteOptions.defaults());
      timing.print(timing.result()[0].length);
    }
  }

  private static Values cutout(Supplier<AsdfFile> image, double ra, double dec) {
    try (AsdfFile file = image.get()) {
      double[] pixel = Wcs.of(file.tree().at(WCS)).toPixel(ra, dec);
      NdArray data = file.tree().at("/roman/data").asArray();
      return Values.read(data.slice(around(pixel[1]), around(pixel[0])));
    }
  }

  private static Slice around(double centre) {
    long start = Math.max(0, Math.round(centre) - CUTOUT_SIDE / 2);
    return Slice.range(start, start + CUTOUT_SIDE);
  }
}
