package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No command replaces what it reads, except by a faithful rewrite. */
class OwnInputTest {
  @TempDir Path folder;
  private Path image;

  @BeforeEach
  void copyImage() throws IOException {
    image = Files.copy(Samples.testdata("image.asdf"), folder.resolve("image.asdf"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fits", "npy", "yaml", "b2nd", "zfp", "zarr"})
  void otherFormatsAreNeverRewrittenInPlace(String format) throws IOException {
    Path file = made("x." + format);
    refuses("convert", file, file);
    refuses("convert", file, folder, "--to", format);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--select=/roman/dq",
        "--slice=:2",
        "--unmasked",
        "--fill=0",
        "--columns=data",
        "--codec=zfp:rate=4"
      })
  void asdfIsRewrittenInPlaceOnlyWhole(String option) throws IOException {
    refuses("convert", image, image, option);
  }

  @Test
  void aFaithfulRewriteMayReplaceItsInput() throws IOException {
    String digests = Samples.digests(image);
    Path link = Files.createSymbolicLink(folder.resolve("link.asdf"), image);
    Run.of("convert", image, link).failed(1, "--force");
    Run.converted(image, link, "--force", "--codec", "zfp:reversible");
    Run.converted(image, image, "--force", "--storage", "external");
    Run.converted(image, image, "--force", "--storage", "external", "--codec", "zlib");
    assertEquals(digests, Samples.digests(image));
  }

  @Test
  void linksAreSeenThrough() throws IOException {
    refuses("convert", image, Files.createSymbolicLink(folder.resolve("soft.png"), image));
    refuses("convert", image, Files.createLink(folder.resolve("hard.json"), image));
    refuses("cutout", image, folder.resolve(".").resolve("image.asdf"), "--pixel=9,9", "--size=4");
    Path other = made("other.npy");
    Files.createSymbolicLink(folder.resolve("other.json"), image);
    Run.of("convert", other, image, folder, "--to", "json", "--force").failed(2, "is the input");
  }

  @Test
  void foldersAreSeenInto() throws IOException {
    Path store = made("x.zarr");
    refuses("convert", Files.copy(image, store.resolve("kept.asdf")), store);
    refuses("convert", store, store.resolve("zarr.json"));
  }

  @Test
  void whatTheInputRefersToIsKeptToo() throws IOException {
    Path parts = folder.resolve("parts.asdf");
    Path part = folder.resolve("parts0000.asdf");
    Run.converted(image, parts, "--storage", "external");
    refuses("convert", parts, part);
    refuses("convert", part, parts, "--storage", "external");
    refuses("convert", Files.copy(parts, folder.resolve("b.asdf")), parts, "--storage", "external");
    refuses("convert", Samples.file(folder, "a: {$ref: 'parts.asdf#/roman'}"), part);
    refuses("salvage", Samples.file(folder, "a: {$ref: 'image.asdf#/roman'}"), image);
    String array =
        "a: !<asdf://asdf-format.org/zarr/tags/zarr-1.0.0> {store: {path: x.zarr, type_string: LocalStore}}";
    refuses("convert", Samples.file(folder, array), made("x.zarr"));
  }

  @Test
  void catalogKeepsAbacusFiles() throws IOException {
    Path particles = Files.copy(Samples.testdata("particles.asdf"), folder.resolve("rv.asdf"));
    refuses("catalog", particles, particles);
    refuses("catalog", folder, particles);
  }

  private Path made(String name) {
    Path file = folder.resolve(name);
    Run run = Run.of("convert", image, file, "--select", "/roman/data", "--slice", ":8,:8");
    assertEquals(0, run.status(), run.err());
    return file;
  }

  private void refuses(Object... arguments) throws IOException {
    Map<Path, String> before = contents();
    Run.of(Stream.concat(Stream.of(arguments), Stream.of("--force")).toArray())
        .failed(2, "could lose data");
    assertEquals(before, contents());
  }

  private Map<Path, String> contents() throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        contents.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
      }
    }
    return contents;
  }
}
