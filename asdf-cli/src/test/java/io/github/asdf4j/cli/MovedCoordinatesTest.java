package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MovedCoordinatesTest {
  private static final double[] MATRIX = {0x1p-12, 0, 0, 0x1p-13};
  private static final String FIRST = "/steps/0/transform";
  private static final Node IMAGE = Node.of(Map.of("data", NdArray.of(new float[400], 20, 20)));
  private static final Node WCS =
      Node.fromYaml(
              """
              !<tag:stsci.edu:gwcs/wcs-1.2.0>
              steps:
              - transform: !transform/affine-1.3.0
                  inputs: [x, y]
                  translation: [10, -30]
                  bounding_box: [[-0.5, 19.5], [-0.5, 19.5]]
              - frame: !<tag:stsci.edu:gwcs/celestial_frame-1.0.0>
                  reference_frame: !<tag:astropy.org:astropy/coordinates/frames/icrs-1.1.0> {}
              """)
          .with(FIRST + "/matrix", NdArray.of(MATRIX, 2, 2));

  @TempDir Path folder;

  private Path file(Node tree) {
    Path path = folder.resolve("in.asdf");
    Asdf.write(tree, path);
    return path;
  }

  private Path converted(Path in, String name, String option, String value) {
    Path out = folder.resolve(name);
    Run run = Run.of("convert", in, out, option, value);
    assertEquals(0, run.status(), run.err());
    return out;
  }

  @Test
  void slicesMoveAWcsUnderAnyKey() throws IOException {
    Path in = file(IMAGE.with("/meta/sky", WCS));
    for (String name : List.of("out.asdf", "out.yaml")) {
      Path out = converted(in, name, "--slice", "::-1,3::2");
      assertEquals(Run.output("wcs", in, "7,18"), Run.output("wcs", out, "2,1"));
      assertEquals("nan nan\n", Run.of("wcs", out, "9,1").out());
    }
    String json = Files.readString(converted(in, "out.json", "--slice", "10:,10:"));
    assertTrue(json.contains("\"offset\": 10.0") && json.contains("0.000244140625"), json);
  }

  @Test
  void cutoutsMoveAWcsUnderAnyKey() {
    Path in = file(IMAGE.with("/meta/sky", WCS));
    Path out = folder.resolve("out.asdf");
    Run.output("cutout", in, out, "--pixel", "10,12", "--size", "4");
    assertEquals(Run.output("wcs", in, "8,10"), Run.output("wcs", out, "0,0"));
  }

  @Test
  void aWcsThatLosesAnAxisIsLeftOutAndNamed() {
    Path out = folder.resolve("out.asdf");
    Run run = Run.of("convert", file(IMAGE.with("/wcs", WCS)), out, "--slice", "3");
    assertTrue(run.err().contains("/wcs"), run.err());
    Run.of("wcs", out, "0,0").failed(1, "no WCS");
  }

  @Test
  void lossyCodecsSpareTheParameters() {
    Path in = file(IMAGE.with("/wcs", WCS));
    Path out = converted(in, "out.asdf", "--codec", "zfp:accuracy=0.01");
    try (AsdfFile file = Asdf.open(out)) {
      assertArrayEquals(MATRIX, file.tree().at("/wcs" + FIRST + "/matrix").asArray().readDoubles());
    }
    Path zarr = converted(in, "out.zarr", "--codec", "zfp:accuracy=0.01");
    String matrix = "/wcs" + FIRST + "/matrix";
    assertEquals(Run.output("get", in, matrix), Run.output("get", zarr, matrix));
  }

  @Test
  void keywordsFollowTheImage() {
    List<?> cards =
        List.of(
            List.of("CTYPE1", "RA---TAN"),
            List.of("CTYPE2", "DEC--TAN"),
            List.of("CRPIX1", 3.0),
            List.of("CRPIX2", 5.0),
            List.of("CDELT1", 0.5),
            List.of("BUNIT", "Jy/beam"),
            List.of("NAXIS1", 20));
    Path in =
        file(
            IMAGE
                .with("/headers/PRIMARY", cards)
                .with(
                    "/meta/wcsinfo",
                    Map.of(
                        "ctype1",
                        "RA---TAN",
                        "ctype2",
                        "DEC--TAN",
                        "crpix1",
                        3.0,
                        "crpix2",
                        5.0,
                        "cdelt1",
                        0.5)));
    Path out = converted(in, "out.asdf", "--slice", "::-1,4::2");
    assertEquals("0.0\n", Run.output("get", out, "/headers/PRIMARY/2/1"));
    assertEquals("16.0\n", Run.output("get", out, "/meta/wcsinfo/crpix2"));
    assertEquals("1.0\n", Run.output("get", out, "/meta/wcsinfo/cdelt1"));
    assertEquals("-1.0\n", Run.output("get", out, "/meta/wcsinfo/cdelt2"));
    Path fits = folder.resolve("out.fits");
    Run.of("cutout", in, fits, "--pixel", "15,15", "--size", "4");
    String header = Run.output("get", fits, "/headers/SCI");
    assertTrue(header.contains("-10.0") && header.contains("Jy"), header);
  }

  @Test
  void anInverseHoldsOnlyInItsBoxAndWhereItLeadsBack() {
    Node inverse =
        Node.fromYaml(
            """
            !transform/affine-1.3.0
            matrix: [[4096, 0], [0, 8192]]
            translation: [-40960, 245760]
            bounding_box: [[-30, -29.999], [10, 11]]
            """);
    Node wrong = inverse.with("/translation/0", -40900);
    Path in =
        file(
            IMAGE
                .with("/a", WCS.with(FIRST + "/inverse", inverse))
                .with("/b", WCS.with(FIRST + "/inverse", wrong)));
    assertEquals(
        "0.0 0.0\nnan nan\n",
        Run.of("wcs", in, "--select", "/a", "--inverse", "10,-30", "10,-29.998").out());
    assertEquals("nan nan\n", Run.of("wcs", in, "--select", "/b", "--inverse", "10,-30").out());
  }

  @Test
  void aFitThatIsFarOffIsLeftOut() throws IOException {
    // The corners of a plate carree this wide lie far from any tangent plane.
    Node wide = WCS.with(FIRST + "/matrix", NdArray.of(new double[] {5.5, 0, 0, 0.01}, 2, 2));
    Path out = folder.resolve("out.fits");
    Run run = Run.of("convert", file(IMAGE.with("/wcs", wide)), out);
    assertTrue(run.err().contains("the best fit is off"), run.err());
    assertFalse(Run.output("get", out, "/headers/SCI").contains("CRPIX1"));
  }

  @Test
  void imageOutputsNameWhatTheyLack() {
    Path in = file(IMAGE.with("/notes", "text"));
    assertTrue(Run.of("convert", in, folder.resolve("a.fits")).err().contains("/notes"));
    for (String name : List.of("b.fits", "b.png")) {
      Run run = Run.of("cutout", in, folder.resolve(name), "--pixel", "5,5", "--size", "4");
      assertTrue(run.err().contains("/notes"), run.err());
    }
  }

  @Test
  void anEmptyTableDoesNotStandForImages() {
    Node empty =
        Node.fromYaml(
            "!core/ndarray-1.0.0 {data: [], shape: [0], datatype: [{name: n, datatype: int32}]}");
    Path in =
        file(
            Node.of(
                Map.of(
                    "slits",
                    List.of(
                        IMAGE.with("/times", empty),
                        Map.of("data", NdArray.of(new float[4], 2, 2))))));
    Run.of("convert", in, folder.resolve("out.fits")).failed(1, "--select");
  }
}
