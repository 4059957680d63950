package io.github.asdf4j.design;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Asks that the record of public names in {@code api/} be current, and each name documented. */
class PublicApiTest {
  private static final String LIBRARIES = "io.github.asdf4j.design.Modules#LIBRARIES";
  private static final Pattern QUALIFIED_NAME = Pattern.compile("(?:[a-z0-9]+\\.)+[A-Z][\\w$]*");
  private static final Pattern COMMAND = Pattern.compile("(?m)^  (\\w+(?:, \\w+)*) +[A-Z]");
  private static final Pattern OPTION =
      Pattern.compile("(?m)^ {2,6}(-[\\w-]+(?:, -[\\w-]+)*)([ =][^a-z\\s]+(?=\\s))?");
  private static final Pattern METHOD =
      Pattern.compile("(?m)^  public (?:synchronized )?(.+) (\\w+\\([^)]*\\))");
  private static final Pattern RECORDED_NAME = Pattern.compile("^[\\w.$]*?(\\w+)[(:]");
  private static final Set<String> KNOWN_FROM_THE_JDK =
      Set.of(
          "new", "equals", "hashCode", "toString", "values", "valueOf", "getMessage", "iterator");

  @ParameterizedTest
  @FieldSource(LIBRARIES)
  void theRecordOfALibraryIsCurrent(String module) throws Exception {
    List<String> lines = new ArrayList<>();
    lines.add("module " + Modules.descriptor(module).name());
    for (Class<?> type : Modules.publicTypes(module)) {
      Signatures.of(type).stream()
          .map(
              line ->
                  line.replace("io.github.asdf4j.", "").replaceAll("java\\.lang\\.(?=[A-Z])", ""))
          .forEach(lines::add);
    }
    compare(module, lines);
  }

  /** Reads sources, since an adapter may be built after this module. */
  @ParameterizedTest
  @ValueSource(strings = {"arrow", "s3"})
  void theRecordOfAnAdapterIsCurrent(String module) throws IOException {
    List<String> lines = new ArrayList<>();
    String folder = "adapters/asdf-" + module + "/src/main/java/io/github/asdf4j/" + module;
    for (Path file : filesIn(folder, ".java")) {
      String source = Files.readString(file);
      String type = module + "." + file.getFileName().toString().replace(".java", "");
      if (source.contains("\npublic ")) {
        lines.add(type + ": class");
        METHOD
            .matcher(source)
            .results()
            .map(method -> type + "." + method.group(2) + ": " + method.group(1))
            .sorted()
            .forEach(lines::add);
      }
    }
    compare(module, lines);
  }

  @Test
  void theManualHasEveryRecordedName() throws IOException {
    StringBuilder manual = new StringBuilder(Files.readString(Modules.ROOT.resolve("README.md")));
    for (Path page : filesIn("docs", ".md")) {
      manual.append(Files.readString(page));
    }
    Set<String> known = new HashSet<>(KNOWN_FROM_THE_JDK);
    Pattern.compile("\\W+").splitAsStream(manual).forEach(known::add);
    Set<String> missing = new TreeSet<>();
    for (Path record : filesIn("api", ".txt")) {
      for (String line : Files.readAllLines(record)) {
        Matcher name = RECORDED_NAME.matcher(line);
        if (name.find() && !known.contains(name.group(1))) {
          missing.add(line.substring(0, name.end(1)));
        }
      }
    }
    assertTrue(missing.isEmpty(), "document or hide these names:\n" + String.join("\n", missing));
  }

  @Test
  void theRecordOfCommandsAndOptionsIsCurrent() throws IOException {
    List<String> lines = new ArrayList<>();
    for (String command :
        COMMAND
            .matcher(Run.of("--help").out())
            .results()
            .flatMap(names -> Stream.of(names.group(1).split(", ")))
            .sorted()
            .toList()) {
      lines.add(command);
      OPTION
          .matcher(Run.of(command, "--help").out())
          .results()
          .flatMap(
              option ->
                  Stream.of(option.group(1).split(", "))
                      .map(
                          name -> command + " " + name + (option.group(2) == null ? "" : " VALUE")))
          .sorted()
          .forEach(lines::add);
    }
    compare("cli", lines);
  }

  @Test
  void signaturesNameOnlyJdkTypesAndOurPublicOnes() throws Exception {
    List<Class<?>> types = new ArrayList<>();
    for (String module : Modules.LIBRARIES) {
      types.addAll(Modules.publicTypes(module));
    }
    Set<String> ours = new HashSet<>(types.stream().map(Class::getName).toList());
    assertFalse(ours.isEmpty());
    for (String line : types.stream().flatMap(type -> Signatures.of(type).stream()).toList()) {
      QUALIFIED_NAME
          .matcher(line)
          .results()
          .forEach(
              name ->
                  assertTrue(
                      name.group().startsWith("java.") || ours.contains(name.group()), line));
    }
  }

  private static List<Path> filesIn(String folder, String suffix) throws IOException {
    try (Stream<Path> files = Files.list(Modules.ROOT.resolve(folder))) {
      return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
    }
  }

  private static void compare(String module, List<String> found) throws IOException {
    String name = "asdf-" + module + ".txt";
    Path current =
        Files.createDirectories(Modules.ROOT.resolve("asdf-cli/target/api")).resolve(name);
    Files.write(current, found);
    List<String> recorded = Files.readAllLines(Modules.ROOT.resolve("api").resolve(name));
    assertEquals(
        List.of(),
        Stream.concat(onlyIn(recorded, found, "- "), onlyIn(found, recorded, "+ ")).toList(),
        "if these changes are meant, copy "
            + current
            + " into api/; if one breaks a program that follows the manual, say so in CHANGELOG.md");
  }

  private static Stream<String> onlyIn(List<String> lines, List<String> others, String mark) {
    return lines.stream().filter(line -> !others.contains(line)).map(line -> mark + line);
  }
}
