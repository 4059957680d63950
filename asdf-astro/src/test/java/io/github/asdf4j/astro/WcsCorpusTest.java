package io.github.asdf4j.astro;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.internal.wcs.TangentPlane;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Compares with the positions that gwcs gave. */
class WcsCorpusTest {
  private static final double DEGREE = 1e-9;
  private static final double PIXEL = 1e-6;

  @TestFactory
  Stream<DynamicTest> agreesWithGwcs() throws IOException {
    assumeTrue(System.getenv("ASDF_CORPUS") != null, "ASDF_CORPUS is not set");
    Path root = Path.of(System.getenv("ASDF_CORPUS"), "wcs");
    Map<String, Node> files =
        Node.fromYaml(Files.readString(root.resolve("expected.json"))).asMap();
    assertFalse(files.isEmpty());
    return DynamicTest.stream(
        files.keySet().stream(), name -> name, name -> check(root.resolve(name), files.get(name)));
  }

  private static void check(Path path, Node expected) {
    String pointer = expected.at("/wcs").asString();
    Wcs wcs;
    Optional<TangentPlane> plane;
    try (AsdfFile file = Asdf.open(path)) {
      wcs = Wcs.in(file.tree()).get(pointer);
      plane = TangentPlane.of(file.tree().at(pointer));
    }
    assertEquals(expected.at("/frames").asList().size() == 2, plane.isPresent());
    for (Node point : expected.at("/points").asList()) {
      double[] pixel = numbers(point.at("/pixel"));
      double[] world = numbers(point.at("/world"));
      double[] inverse = numbers(point.at("/inverse"));
      assertArrayEquals(world, wcs.unbounded().toSky(pixel[0], pixel[1]), DEGREE);
      assertArrayEquals(inverse, wcs.unbounded().toPixel(world[0], world[1]), PIXEL);
      assertEquals(
          point.at("/inside").asBoolean(), !Double.isNaN(wcs.toSky(pixel[0], pixel[1])[0]));
      plane.ifPresent(fits -> assertArrayEquals(world, sky(fits, pixel), DEGREE));
    }
    assertEquals(expected.at("/bounding_box").isNull(), wcs.boundingBox().isEmpty());
    wcs.boundingBox().ifPresent(box -> checkBox(wcs, box, expected.at("/bounding_box")));
  }

  private static void checkBox(Wcs wcs, double[] box, Node expected) {
    assertArrayEquals(numbers(expected.at("/x")), new double[] {box[0], box[1]});
    assertArrayEquals(numbers(expected.at("/y")), new double[] {box[2], box[3]});
    Random random = new Random(1);
    int count = 40_001;
    double[] x = random.doubles(count, box[0] + 2, box[1] - 2).toArray();
    double[] y = random.doubles(count, box[2] + 2, box[3] - 2).toArray();
    double[][] sky = wcs.toSky(x, y);
    double[][] back = wcs.toPixel(sky[0], sky[1]);
    assertArrayEquals(x, back[0], 1.5);
    assertArrayEquals(y, back[1], 1.5);
    for (int i = 0; i < count; i += 1000) {
      assertArrayEquals(wcs.toSky(x[i], y[i]), new double[] {sky[0][i], sky[1][i]}, 1e-12);
    }
    assertTrue(Double.isNaN(wcs.toPixel(sky[0][0] + 180, -sky[1][0])[0]));
  }

  /** The textbook inverse of the gnomonic projection. */
  private static double[] sky(TangentPlane fits, double[] pixel) {
    assertEquals(180, fits.lonpole());
    double x = pixel[0] - fits.crpix1();
    double y = pixel[1] - fits.crpix2();
    double xi = Math.toRadians(fits.cd11() * x + fits.cd12() * y);
    double eta = Math.toRadians(fits.cd21() * x + fits.cd22() * y);
    double dec = Math.toRadians(fits.crval2());
    double d = Math.cos(dec) - eta * Math.sin(dec);
    return new double[] {
      (fits.crval1() + Math.toDegrees(Math.atan2(xi, d)) + 360) % 360,
      Math.toDegrees(Math.atan2(Math.sin(dec) + eta * Math.cos(dec), Math.hypot(xi, d)))
    };
  }

  private static double[] numbers(Node list) {
    return list.asList().stream().mapToDouble(Node::asDouble).toArray();
  }
}
