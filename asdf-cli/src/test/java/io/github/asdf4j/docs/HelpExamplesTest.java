package io.github.asdf4j.docs;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The examples of {@code --help} name files that do not exist, which must be their only fault. */
class HelpExamplesTest {
  private static final Pattern EXAMPLE = Pattern.compile("(?m)^  asdf-cli ([^|>\n]*)");
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|[^\\s'])+");

  static Stream<String> commands() throws IOException {
    return Stream.concat(
        Stream.of("help"),
        Files.readAllLines(Page.ROOT.resolve("api/asdf-cli.txt")).stream()
            .filter(line -> !line.contains(" ")));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyExampleParses(String command) {
    String help = (command.equals("help") ? Run.of("help") : Run.of("help", command)).out();
    List<String> examples = EXAMPLE.matcher(help).results().map(line -> line.group(1)).toList();
    assertFalse(examples.isEmpty(), help);
    for (String example : examples) {
      assertFalse(example.contains("://"), "this would reach a server: " + example);
      assertFalse(isWrongUsage(example), example);
    }
  }

  @Test
  void aMisspeltOptionIsNoticed() {
    assertTrue(isWrongUsage("diff a.asdf b.asdf --ignor-all"));
  }

  /** The status does not tell, since {@code diff} has the same one for any trouble. */
  private static boolean isWrongUsage(String example) {
    Object[] words =
        WORD.matcher(example).results().map(word -> word.group().replace("'", "")).toArray();
    return Run.of(words).err().contains("--help");
  }
}
