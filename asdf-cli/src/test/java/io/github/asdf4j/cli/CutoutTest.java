package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Wcs;
import io.github.asdf4j.convert.SkyImage;
import io.github.asdf4j.interop.Python;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CutoutTest {
  @TempDir Path folder;
  private final List<String> checks = new ArrayList<>();

  @Test
  void astropyAndGwcsAgreeWithEveryOutput() throws IOException, InterruptedException {
    for (String name : List.of("level2_cal", "level3_coadd")) {
      Path source = corpus("real/made-roman/" + name + ".asdf");
      write("convert", source, expect(source, ".fits", 0, 0, 256, 256));
      for (String kind : List.of(".fits", ".asdf")) {
        cut(source, expect(source, kind, 75, 15, 51, 51), "--pixel", "100,40", 51);
        cut(source, expect(source, kind, 0, 240, 13, 16), "--pixel", "3,250", 20);
        cut(
            source,
            expect(source, kind, 168, 28, 64, 64),
            "--center",
            sky(source, 200.3, 59.7),
            64);
      }
    }
    for (String name : List.of("gwcs/nircamwcs", "jwst/mosaic_long_i2d_gwcs", "made/tan_pole")) {
      Path source = withImage(corpus("wcs/" + name + ".asdf"));
      write("convert", source, expect(source, ".fits", 0, 0, 90, 80));
      for (String kind : List.of(".fits", ".asdf")) {
        cut(source, expect(source, kind, 45, 25, 10, 10), "--pixel", "50,30", 10);
      }
    }
    Path types = everyType();
    write("convert", types, expect(types, ".fits", 0, 0, 7, 5));
    cut(types, expect(types, ".fits", 3, 1, 3, 3), "--pixel", "4,2", 3);
    Python.run("check_images.py", Files.write(folder.resolve("checks.txt"), checks));
  }

  @Test
  void gwcsEvaluatesTheCutoutOfAPipelineWithUnits() throws IOException, InterruptedException {
    Python.run("wcs_with_units.py", "make", folder);
    for (String name : Samples.names(folder)) {
      Path out = folder.resolve("cut-" + name);
      write("cutout", folder.resolve(name), out, "--pixel", "50,30", "--size", 10);
    }
    Python.run("wcs_with_units.py", "check", folder);
  }

  @Test
  void aReferencePixelWithAUnitMovesWithTheCutout() throws IOException {
    Path source =
        Samples.file(
            folder,
            """
            data: !core/ndarray-1.1.0 [[1, 2, 3], [4, 5, 6], [7, 8, 9]]
            wcs: !<tag:stsci.edu:gwcs/wcs-1.4.0>
              steps:
              - frame: detector
                transform: !<tag:stsci.edu:gwcs/fitswcs_imaging-1.0.0>
                  cdelt: !core/ndarray-1.1.0 [0.001, 0.001]
                  crpix: !unit/quantity-1.3.0 {unit: pixel, value: !core/ndarray-1.1.0 [37.0, 24.0]}
                  crval: !core/ndarray-1.1.0 [10.0, 90.0]
                  pc: !core/ndarray-1.1.0 [[1.0, 0.0], [0.0, 1.0]]
                  projection: !transform/gnomonic-1.4.0 {direction: pix2sky}
              - frame: !<tag:stsci.edu:gwcs/celestial_frame-1.2.0>
                  axes_order: [0, 1]
                  reference_frame: !<tag:astropy.org:astropy/coordinates/frames/icrs-1.1.0> {}
                  unit: [deg, deg]
                transform: null
            """);
    Path out = folder.resolve("out.asdf");
    write("cutout", source, out, "--pixel", "2,1", "--size", 1);
    String[] sky = Run.output("wcs", out, "0,0").strip().split(" ", -1);
    // From gwcs 1.0.3, for the pixel (-35, -23) from the reference pixel.
    assertEquals(313.3106308245608, Double.parseDouble(sky[0]), 1e-9);
    assertEquals(89.9581192242762, Double.parseDouble(sky[1]), 1e-9);
  }

  @Test
  void aCutoutOutsideTheImageGivesItsFootprint() {
    Path out = folder.resolve("out.fits");
    for (String name : List.of("level2_cal", "level3_coadd")) {
      Path source = corpus("real/made-roman/" + name + ".asdf");
      String[] centre = sky(source, 128, 128).split(",", -1);
      String opposite =
          (Double.parseDouble(centre[0]) + 180) + "," + -Double.parseDouble(centre[1]);
      for (String position : List.of(opposite, sky(source, 400, 128), "10,-5")) {
        Run.of("cutout", source, out, "--center", position, "--size", 100)
            .failed(1, "footprint is 256 x 256 pixels, POLYGON ICRS ");
      }
      Run.of("cutout", source, out, "--pixel", "-5,3", "--size", 10).failed(1, "outside");
    }
    assertFalse(Files.exists(out));
  }

  @Test
  void unsupportedCoordinatesLeaveThePixelsConvertible() throws IOException {
    Node steps =
        Node.of(Map.of("transform", Node.of(Map.of()).withTag("tag:example.org:warp-1.0.0")));
    Node wcs =
        Node.of(Map.of("steps", List.of(steps, Map.of()))).withTag("tag:stsci.edu:gwcs/wcs-1.4.0");
    Path source = save(Map.of("data", ramp(4, 4), "wcs", wcs));
    Path out = folder.resolve("out.fits");
    Run run = Run.of("convert", source, out);
    assertEquals(0, run.status(), run.err());
    assertTrue(run.err().contains("no world coordinates"), run.err());
    String text = Files.readString(out, StandardCharsets.ISO_8859_1);
    assertTrue(text.contains("XTENSION= 'IMAGE") && !text.contains("CTYPE1"));
    Run.of("cutout", source, out, "--center", "1,2", "--size", 2, "--force")
        .failed(1, "a sky position cannot be found");
  }

  @Test
  void coordinatesInFitsKeywordsAreNotDroppedInSilence() {
    Node image = Node.of(Map.of("data", NdArray.of(new float[16], 4, 4)));
    Path source = folder.resolve("keywords.asdf");
    for (Node tree :
        List.of(
            image.with("/meta/wcsinfo/crval1", 10.0),
            image.with("/headers/SCI", List.of(List.of("CRVAL1", 10.0))))) {
      Asdf.write(tree, source);
      Run run = Run.of("convert", source, folder.resolve("keywords.fits"), "--force");
      assertEquals(0, run.status(), run.err());
      assertTrue(run.err().contains("only a gwcs is read"), run.err());
    }
  }

  @Test
  void referencePixelsDoNotTakeTheCoordinatesOfTheImage() {
    try (AsdfFile file = Asdf.open(corpus("real/made-roman/level2_cal.asdf"))) {
      SkyImage border = SkyImage.of(file.tree(), "/roman/dq_border_ref_pix_left");
      assertThrows(MismatchException.class, () -> border.aroundSky(269.977, 65.978, 4));
      assertEquals(
          16, SkyImage.of(file.tree(), "/roman/dq").aroundSky(269.977, 65.978, 4).pixels().size());
    }
  }

  @Test
  void mistakesAreNamed() {
    Path source = save(Map.of("a", ramp(4, 4), "b", ramp(5, 5)));
    Path out = folder.resolve("out.png");
    Run.of("cutout", source, out, "--pixel", "1,1", "--size", 2).failed(1, "select one: /a, /b");
    for (String[] wrong : new String[][] {{"1", "2"}, {"1,x", "2"}, {"1,1", "0"}}) {
      Run run =
          Run.of("cutout", source, out, "--select=a", "--pixel", wrong[0], "--size", wrong[1]);
      assertEquals(2, run.status(), run.err());
    }
    write("cutout", source, out, "--select=b", "--pixel", "1,1", "--size", 2);
    Run.of("cutout", source, out, "--pixel", "1,1", "--size", 2).failed(1, "--force");
  }

  @Test
  void theLibraryCutsCutouts() {
    SkyImage cutout = SkyImage.of(Node.of(Map.of("data", ramp(10, 10)))).aroundPixel(5, 7, 4);
    SkyImage corner = cutout.aroundPixel(3, 0, 3);
    assertEquals(List.of(5L, 5L), List.of(corner.firstColumn(), corner.firstRow()));
    assertArrayEquals(new int[] {55, 56, 65, 66}, corner.pixels().readInts());
    assertThrows(MismatchException.class, () -> cutout.aroundPixel(5, 0, 2));
  }

  private static Path corpus(String name) {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    return Path.of(System.getenv("ASDF_CORPUS"), name);
  }

  private static NdArray ramp(int height, int width) {
    return NdArray.of(IntStream.range(0, height * width).toArray(), height, width);
  }

  private static String sky(Path source, double x, double y) {
    try (AsdfFile file = Asdf.open(source)) {
      double[] position = Wcs.of(file.tree().at("/roman/meta/wcs")).toSky(x, y);
      return position[0] + "," + position[1];
    }
  }

  private static void cut(Path source, Path out, String option, String centre, int size) {
    Run run = Run.of("cutout", source, out, option, centre, "--size", size);
    assertEquals(0, run.status(), run.err());
  }

  private Path expect(Path source, String extension, int x, int y, int width, int height) {
    Path out = folder.resolve("out" + checks.size() + extension);
    checks.add(
        Stream.of(source, out, x, y, width, height)
            .map(Object::toString)
            .collect(Collectors.joining("\t")));
    return out;
  }

  private Path save(Map<String, ?> tree) {
    Path path = folder.resolve("in" + checks.size() + ".asdf");
    Asdf.write(Node.of(tree), path);
    return path;
  }

  private Path withImage(Path source) {
    try (AsdfFile file = Asdf.open(source)) {
      String pointer = Wcs.in(file.tree()).keySet().iterator().next();
      Node tree = file.tree().with("/data", ramp(80, 90)).with("/wcs", file.tree().at(pointer));
      Path path = folder.resolve(source.getFileName());
      Asdf.write(tree, path);
      return path;
    }
  }

  private Path everyType() {
    Random random = new Random(7);
    boolean[] missing = new boolean[35];
    missing[11] = true;
    NdArray mask = NdArray.of(missing, 5, 7);
    Map<String, Object> tree = new LinkedHashMap<>(Map.of("data", ramp(5, 7), "flags", mask));
    for (Kind kind : Kind.values()) {
      if (kind.isInteger() || kind.isFloat()) {
        byte[] bytes = new byte[2 * 35 * Datatype.of(kind).size()];
        random.nextBytes(bytes);
        NdArray cube = NdArray.of(Datatype.of(kind), ByteBuffer.wrap(bytes), 2, 5, 7);
        tree.put(kind.name(), cube);
        if (kind.isFloat() || Datatype.of(kind).size() < 8) {
          tree.put("masked_" + kind.name(), cube.withMask(mask));
        }
      }
    }
    return save(tree);
  }

  /** Runs a command that may name what it left out, and says nothing else. */
  private static void write(Object... words) {
    Run run = Run.of(words);
    assertEquals(0, run.status(), run.err());
    assertTrue(
        run.err()
            .lines()
            .allMatch(line -> line.contains(": left out ") || line.contains(": wrote ")),
        run.err());
    assertTrue(!run.err().contains("coordinates"), run.err());
  }
}
