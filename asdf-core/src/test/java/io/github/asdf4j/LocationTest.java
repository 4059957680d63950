package io.github.asdf4j;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocationTest {
  @TempDir Path folder;

  /** Storage that the library can reach only through the interface. */
  private record Store(Location hidden, boolean keepsDots) implements Location {
    Store(Location hidden) {
      this(hidden, false);
    }

    @Override
    public String name() {
      return "store:" + hidden;
    }

    @Override
    public ByteSource open() {
      return hidden.open();
    }

    @Override
    public Location resolve(String relative) {
      return new Store(hidden.resolve(relative), keepsDots);
    }

    @Override
    public Optional<Location> parent() {
      return keepsDots
          ? hidden.path().map(Path::getParent).map(up -> new Store(Location.of(up), true))
          : hidden.parent().map(Store::new);
    }

    @Override
    public List<Location> list() {
      return hidden.list().stream().<Location>map(Store::new).toList();
    }

    @Override
    public boolean exists() {
      return hidden.exists();
    }

    @Override
    public boolean isFolder() {
      return hidden.isFolder();
    }

    @Override
    public Location absolute() {
      return keepsDots ? Location.super.absolute() : new Store(hidden.absolute());
    }
  }

  private static long[] external(Path file, String source) throws IOException {
    return external(file, source, false);
  }

  private static long[] external(Path file, String source, boolean keepsDots) throws IOException {
    Files.writeString(
        file,
        """
        #ASDF 1.0.0
        %%YAML 1.1
        %%TAG ! tag:stsci.edu:asdf/
        --- !core/asdf-1.1.0
        a: !core/ndarray-1.0.0 {source: %s, datatype: int64, byteorder: little, shape: [2]}
        ...
        """
            .formatted(source));
    try (AsdfFile open =
        Asdf.open(new Store(Location.of(file), keepsDots), ReadOptions.defaults())) {
      return open.tree().at("/a").asArray().readLongs();
    }
  }

  @Test
  void neighboursAreReadFromTheSameStorageAndOnlyBelowTheFile() throws IOException {
    Path inner = Files.createDirectory(folder.resolve("a b"));
    Node tree = Node.of(Map.of("a", NdArray.of(new long[] {4, 5})));
    Asdf.write(tree, inner.resolve("near.asdf"));
    Asdf.write(tree, folder.resolve("far.asdf"));
    Path main = inner.resolve("main.asdf");
    assertArrayEquals(new long[] {4, 5}, external(main, "./near.asdf"));
    assertThrows(UnsupportedFeatureException.class, () -> external(main, "../far.asdf"));
    assertThrows(DamagedFileException.class, () -> external(main, "absent.asdf"));
    assertArrayEquals(new long[] {4, 5}, external(main, "near.asdf", true));
    assertThrows(UnsupportedFeatureException.class, () -> external(main, "../far.asdf", true));
  }

  @Test
  void validationReadsTheListBesideAFile() throws IOException {
    Path file = folder.resolve("a.asdf");
    Asdf.write(Node.of(Map.of("a", 1)), file);
    Location stored = new Store(Location.of(file));
    assertTrue(Asdf.validate(stored, ReadOptions.defaults()).isValid());
    Files.writeString(folder.resolve("checksums.crc32"), "1 2 a.asdf\n");
    assertFalse(Asdf.validate(stored, ReadOptions.defaults()).isValid());
  }

  @Test
  void textIsAPathUnlessItHasAScheme() {
    assertEquals(Optional.of(Path.of("a:b c.asdf")), Location.parse("a:b c.asdf").path());
    assertEquals(Location.of(folder), Location.parse(folder.toUri().toString()));
    Location web = Location.parse("http://me:secret@127.0.0.1/a.asdf?key=secret");
    assertEquals("http://127.0.0.1/a.asdf", web.toString());
    assertTrue(web.parent().isEmpty());
    assertThrows(UnsupportedFeatureException.class, () -> Location.parse("gopher://127.0.0.1/a"));
  }
}
