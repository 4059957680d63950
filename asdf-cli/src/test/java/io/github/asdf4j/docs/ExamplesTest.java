package io.github.asdf4j.docs;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.regex.Pattern;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the manual, each page in a folder of its own. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "the examples are for a POSIX shell")
class ExamplesTest {
  @TempDir Path folder;

  /** Each command starts a JVM, so the pages run side by side. */
  @TestFactory
  List<DynamicTest> commandsAndJavaDoWhatThePageShows() throws IOException {
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    List<DynamicTest> tests = new ArrayList<>();
    String wanted = System.getenv().getOrDefault("ASDF_PAGES", "");
    for (Page page : Page.all()) {
      if (!Pattern.compile(wanted).matcher(page.name()).find()) {
        continue;
      }
      Future<?> outcome =
          threads.submit(
              () -> {
                check(page);
                return null;
              });
      tests.add(DynamicTest.dynamicTest(page.name(), outcome::get));
    }
    threads.shutdown();
    return tests;
  }

  @Test
  void pythonRuns() throws Exception {
    assumeTrue(System.getenv("ASDF_PYTHON") != null, "ASDF_PYTHON is not set");
    List<Page> pages =
        Page.all().stream().filter(page -> !Examples.labelled(page, "python").isEmpty()).toList();
    assertFalse(pages.isEmpty());
    for (Page page : pages) {
      try (Workspace workspace = new Workspace(Files.createTempDirectory(folder, "page"))) {
        workspace.installPlugin();
        Examples.run(page, workspace); // Its Python may read what its commands wrote.
        for (Block block : Examples.labelled(page, "python")) {
          workspace.python(block.text()).succeeded(block.place());
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          ```sh~bin/asdf-cli inspect absent.asdf | cat~true~```       @ absent.asdf
          ```console~$ echo one~two~```                               @ expected: <two
          ```console~$ mvn verify~BUILD SUCCESS~```                   @ cannot be shown
          ```sh~bin/asdf-cli inspect http://127.0.0.1:1/a.asdf~```    @ the only URL
          ```java~int one = "1";~```                                  @ Example.java
          ```java~List.of().get(0);~```                               @ OutOfBounds
          ```java~System.out.println(1);~```~~```output~2~```         @ expected: <2
          ```java~import io.github.asdf4j.internal.io.*;~```          @ beyond the API
          ```bash~true~```                                            @ no label
          Run:~~    bin/asdf-cli help~                                @ no label
          - Run:~  ```text~  asdf-cli help~  ```                      @ not run
          ```sh~true                                                  @ not closed
          """)
  void aFaultyPageFails(String markdown, String cause) {
    Page page = Page.parse("faulty.md", markdown.replace('~', '\n') + "\n");
    String message = assertThrows(AssertionError.class, () -> check(page)).getMessage();
    assertTrue(message.contains(cause), message);
  }

  private void check(Page page) throws IOException, InterruptedException {
    Examples.checkLabels(page);
    try (Workspace workspace = new Workspace(Files.createTempDirectory(folder, "page"))) {
      Examples.run(page, workspace);
    }
  }
}
