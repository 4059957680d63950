package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.ReadOptions;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ZipFileSystemTest {
  private static final List<String> NAMES =
      List.of("halos.asdf", "datatypes-zlib.asdf", "external.asdf", "external0000.asdf");

  @TempDir Path folder;

  @Test
  void readsStoredEntries() throws IOException {
    check(true);
  }

  @Test
  void readsDeflatedEntries() throws IOException {
    check(false);
  }

  private void check(boolean stored) throws IOException {
    Path archive = folder.resolve("files.zip");
    try (FileSystem zip =
        FileSystems.newFileSystem(archive, Map.of("create", true, "noCompression", stored))) {
      for (String name : NAMES) {
        Files.copy(Samples.testdata(name), zip.getPath(name));
      }
    }
    ReadOptions options = ReadOptions.defaults().withAllowedFolder(folder);
    try (FileSystem zip = FileSystems.newFileSystem(archive)) {
      for (String name : NAMES) {
        Path copy = folder.resolve(name);
        try (AsdfFile file = Asdf.open(zip.getPath(name), options)) {
          assertEquals(List.of("files.zip"), Samples.names(folder));
          Asdf.write(file.tree(), copy);
        }
        assertEquals(Samples.digests(Samples.testdata(name)), Samples.digests(copy));
        assertEquals(List.of(), Asdf.validate(zip.getPath(name), options).problems());
        Files.delete(copy);
      }
    }
  }
}
