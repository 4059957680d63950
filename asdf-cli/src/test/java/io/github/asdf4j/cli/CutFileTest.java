package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CutFileTest {
  @TempDir Path folder;

  @Test
  void inspectMarksEachLostArrayButNamesTheCauseOnceAndThenTheRemedy() throws IOException {
    byte[] whole = Files.readAllBytes(Samples.testdata("halos.asdf"));
    Run run = Run.of("inspect", Files.write(folder.resolve("a.asdf"), Arrays.copyOf(whole, 30000)));
    List<String> messages = run.err().lines().toList();
    assertEquals(1, run.status());
    assertEquals(9, run.out().lines().filter(line -> line.contains("faulty array")).count());
    assertEquals(2, messages.size(), run.err());
    assertTrue(messages.get(0).contains("the file is truncated: block 6"), run.err());
    assertTrue(messages.get(1).contains("salvage"), run.err());
  }
}
