package io.github.asdf4j.docs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LinksTest {
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?![a-z]+:)([^)\\s]+)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  @ParameterizedTest
  @MethodSource("io.github.asdf4j.docs.Page#all")
  void everyRelativeLinkLeadsSomewhere(Page page) throws IOException {
    Path own = Page.ROOT.resolve(page.name());
    List<String> broken = new ArrayList<>();
    for (String link : links(page)) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? own : own.resolveSibling(parts[0]);
      if (!Files.exists(target)
          || (parts.length == 2 && !anchors(Page.read(target)).contains(parts[1]))) {
        broken.add(link);
      }
    }
    assertEquals(List.of(), broken, page.name());
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    List<String> listed = links(Page.read(Page.ROOT.resolve("README.md")));
    assertEquals(
        List.of(),
        Page.all().stream()
            .map(Page::name)
            .filter(name -> name.startsWith("docs/") && !listed.contains(name))
            .toList());
  }

  private static List<String> links(Page page) {
    return RELATIVE_LINK.matcher(page.prose()).results().map(link -> link.group(1)).toList();
  }

  /** As GitHub makes them. */
  private static List<String> anchors(Page page) {
    return HEADING
        .matcher(page.prose())
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(heading -> heading.replaceAll("(?U)[^\\w -]", "").replace(' ', '-'))
        .toList();
  }
}
