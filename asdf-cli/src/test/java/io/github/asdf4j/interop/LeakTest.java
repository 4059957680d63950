package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class LeakTest {
  private static final int OPENS = 10_000;
  private static final ReadOptions OPTIONS = ReadOptions.defaults().withThreads(2).withVerify(true);

  @Test
  @EnabledOnOs(OS.LINUX)
  void tenThousandOpensLeaveNoHandleOrThread(@TempDir Path temporary) throws IOException {
    Path folder = temporary.toRealPath();
    List<Path> files = goodAndFailing(folder);
    try (AsdfFile held = Asdf.open(files.get(0))) {
      assertEquals(1, handlesBelow(folder), held.toString());
    }
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    int failures = 0;
    for (int i = 0; i < OPENS; i++) {
      Path path = files.get(i % files.size());
      boolean validate = i / files.size() % 2 == 0;
      failures += (validate ? Asdf.validate(path, OPTIONS).isValid() : reads(path)) ? 0 : 1;
      // Often, because the collector closes a forgotten channel and would hide the leak.
      if (i % 97 == 0) {
        assertEquals(0, handlesBelow(folder), "after " + path);
      }
    }
    assertEquals(OPENS / 2, failures);
    assertEquals(0, handlesBelow(folder));
    Set<Thread> started = new HashSet<>(Thread.getAllStackTraces().keySet());
    started.removeAll(before);
    int pool = Math.max(32, 2 * Runtime.getRuntime().availableProcessors());
    assertTrue(started.size() <= pool, started.toString());
    assertTrue(started.stream().allMatch(Thread::isDaemon), started.toString());
  }

  private static boolean reads(Path path) {
    try (AsdfFile file = Asdf.open(path, OPTIONS)) {
      return file.tree().at("/a").asArray().readInts().length > 0;
    } catch (AsdfException e) {
      return false;
    }
  }

  private static List<Path> goodAndFailing(Path folder) throws IOException {
    WriteOptions plain = WriteOptions.defaults();
    Node tree = Node.of(Map.of("a", NdArray.of(new int[64], 8, 8)));
    List<Path> files = new ArrayList<>();
    for (WriteOptions options :
        List.of(
            plain.withCodec("zlib"),
            plain.withCodec("zstd"),
            plain.withTile(4, 4),
            plain.withStorage(ArrayStorage.EXTERNAL),
            plain.withStorage(ArrayStorage.EXTERNAL))) {
      files.add(folder.resolve("file" + files.size() + "-.asdf"));
      Asdf.write(tree, files.get(files.size() - 1), options);
    }
    Files.writeString(folder.resolve("file4-0000.asdf"), "not ASDF");
    files.add(files.get(2));
    byte[] sound = Files.readAllBytes(files.get(1));
    String text = new String(sound, StandardCharsets.ISO_8859_1);
    int index = text.indexOf("#ASDF BLOCK INDEX");
    files.add(Files.write(folder.resolve("in-tree.asdf"), Arrays.copyOf(sound, 60)));
    files.add(Files.write(folder.resolve("in-block.asdf"), Arrays.copyOf(sound, index - 1)));
    sound[index - 2] ^= 1;
    files.add(Files.write(folder.resolve("flipped.asdf"), sound));
    files.add(folder.resolve("absent.asdf"));
    return files;
  }

  private static int handlesBelow(Path folder) throws IOException {
    int count = 0;
    for (File handle : new File("/proc/self/fd").listFiles()) {
      count += handle.getCanonicalPath().startsWith(folder.toString()) ? 1 : 0;
    }
    return count;
  }
}
