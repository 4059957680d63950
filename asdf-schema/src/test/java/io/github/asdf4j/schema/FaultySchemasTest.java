package io.github.asdf4j.schema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Validation;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Schemas that cost too much, do not parse, or take the place of ours. */
class FaultySchemasTest {
  @TempDir Path folder;

  private Validation check(String schema, String yaml) throws IOException {
    Path file = Files.writeString(folder.resolve("s.yaml"), schema);
    return Schemas.builtIn().withTreeSchema(file).validate(Node.fromYaml(yaml));
  }

  @ParameterizedTest
  @CsvSource({"type: string, expected a string", "minimum: 7, 7"})
  void sharedAlternativesAreWordedOnce(String last, String words) throws IOException {
    StringBuilder schema = new StringBuilder("$ref: '#/definitions/d0'\ndefinitions:\n");
    for (int i = 0; i < 60; i++) {
      String next = "{$ref: '#/definitions/d" + (i + 1) + "'}";
      schema.append("  d%d: {anyOf: [%s, {anyOf: [%s, {minimum: 9}]}]}\n".formatted(i, next, next));
    }
    String all = schema + "  d60: {" + last + "}\n";
    String message = check(all.replace("minimum: 9", last), "1").problems().get(0).message();
    assertTrue(message.contains(words), message);
    assertTrue(check(all, "1").problems().get(0).message().length() < 200);
  }

  @ParameterizedTest
  @ValueSource(strings = {"(|)", "(?:)?", "^?", "(a*|b*)", "(?=){0,1}", "$??"})
  void aPatternPaysForChoicesThatReadNothing(String choice) throws IOException {
    try {
      assertEquals(1, check("pattern: '" + choice.repeat(60) + "(?!)'", "''").problems().size());
    } catch (LimitExceededException e) {
      assertTrue(String.valueOf(e.getMessage()).contains("too many steps"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {"(?i)^ab+?$; ABB; aa", "(?<=a|bc)d{2}$; bcdd; cdd", "^(a|)[|*)]\\)*$; a*)); ab"})
  void countingStepsChangesNoMatch(String pattern, String good, String bad) throws IOException {
    assertTrue(check("pattern: '" + pattern + "'", good).isValid());
    assertEquals(1, check("pattern: '" + pattern + "'", bad).problems().size());
  }

  @ParameterizedTest
  @CsvSource({"THING.YAML, UTF-8", "thing.yaml, UTF-16"})
  void aSchemaIsReadHoweverItWasSaved(String name, Charset charset) throws IOException {
    Files.writeString(folder.resolve(name), "id: asdf://x/thing\ntype: string\n", charset);
    Path root =
        Files.writeString(folder.resolve("s.yaml"), "id: asdf://x/s\n$ref: asdf://x/thing\n");
    Schemas schemas = Schemas.builtIn().withFolder(folder).withTreeSchema(root);
    assertEquals(1, schemas.validate(Node.fromYaml("1")).problems().size());
  }

  @ParameterizedTest
  @ValueSource(strings = {"{\"id\": \"asdf://x/b\", \"type\": [}", "id: \"asdf://x/b\ntype: a"})
  void aSchemaThatDoesNotParseIsNamed(String text) throws IOException {
    Files.writeString(folder.resolve("good.yaml"), "id: asdf://x/good\n");
    Files.writeString(folder.resolve("recipe.yaml"), "{% set name = 1 %}\n  id: step\n");
    Schemas.builtIn().withFolder(folder);
    Files.writeString(folder.resolve("broken.json"), text);
    Exception e =
        assertThrows(DamagedFileException.class, () -> Schemas.builtIn().withFolder(folder));
    assertTrue(String.valueOf(e.getMessage()).contains("broken.json"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "id: http://stsci.edu/schemas/asdf/core/ndarray-1.0.0\n",
        "id: asdf://x/m\nextension_uri: asdf://x/e\ntags: ['tag:stsci.edu:asdf/core/ndarray-1.0.0']"
      })
  void replacingACoreSchemaDrawsAWarning(String text) throws IOException {
    Files.writeString(folder.resolve("lax.yaml"), text);
    Path file =
        Files.writeString(folder.resolve("a.asdf"), "#ASDF 1.0.0\n%YAML 1.1\n--- {}\n...\n");
    assertEquals(
        List.of(new Validation.Finding("", folder + " replaces the core schema ndarray-1.0.0")),
        Schemas.builtIn().withFolder(folder).validate(file, ReadOptions.defaults()).warnings());
  }

  @Test
  void fortyEmptyChoicesPassTheBudget() {
    String schema = "pattern: '" + "(|)".repeat(40) + "(?!)'";
    assertThrows(LimitExceededException.class, () -> check(schema, "text"));
  }
}
