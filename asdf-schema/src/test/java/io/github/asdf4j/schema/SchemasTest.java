package io.github.asdf4j.schema;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Validation;
import io.github.asdf4j.Validation.Finding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemasTest {
  @TempDir Path folder;

  private Schemas with(String schema) throws IOException {
    return Schemas.builtIn().withTreeSchema(Files.writeString(folder.resolve("s.yaml"), schema));
  }

  private static List<String> findings(Schemas schemas, String yaml) {
    Validation found = schemas.validate(Node.fromYaml(yaml));
    return Stream.concat(found.problems().stream(), found.warnings().stream())
        .map(finding -> (finding.pointer().isEmpty() ? "/: " : "") + finding.message())
        .toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {type: integer} | 3 | true | /: expected an integer, found true
          {enum: [1, [a]]} | 1.0 | true | /: expected one of 1, a sequence of length 1, found true
          {minimum: 1, exclusiveMinimum: true} | 1.5 | 1 | /: expected more than 1, found 1
          {maximum: 9007199254740992.0} | .nan | 9007199254740993 | /: expected at most 9.007199254740992E15, found 9007199254740993
          {multipleOf: 3} | 9 | 10 | /: expected a multiple of 3, found 10
          {maxLength: 1} | 😀 | ab | /: expected at most 1 character, found 2
          {pattern: '(?P<n>[[b]){,2}c\\Z'} | a[c | cd | /: expected a match of (?P<n>[[b]){,2}c\\Z, found the string 'cd'
          {uniqueItems: true} | [1, true] | [{a: 1, b: 2}, {b: 2.0, a: 1}] | /: the items must differ, but 0 and 1 are equal
          {items: [{}], additionalItems: false} | [1] | [1, 2] | /: expected at most 1 item, found 2
          {patternProperties: {^a: {}}, additionalProperties: false} | {ab: 1} | {b: 1} | /: the key 'b' is not allowed
          {additionalProperties: {type: 'null'}} | {a: {$ref: x}} | {a/b: 1} | /a~1b: expected null, found 1
          {dependencies: {a: {required: [b]}}} | {c: 1} | {a: 1} | /: the key 'b' is missing
          {oneOf: [{minimum: 1}, {maximum: 5}]} | 7 | 3 | /: fits several alternatives, where the schema allows only one
          {not: {required: [a]}} | {} | {a: 1} | /: the schema rules out having 'a'
          {tag: 'x:a/*'} | !<x:a/b> 1 | !<x:a/b/c> 1 | /: expected the tag x:a/*, found the string '1' tagged x:a/b/c
          {tag: 'tag:**str'} | a | 1 | /: expected the tag tag:**str, found 1
          {ndim: 2} | !core/ndarray-1.0.0 [[1]] | !core/ndarray-1.0.0 {shape: [1]} | /: expected ndim 2, found 1
          {ndim: 2} | [1] | !core/ndarray-1.0.0 [1] | /: expected ndim 2, found 1
          {max_ndim: 1} | !core/ndarray-1.0.0 {data: [1]} | !core/ndarray-1.0.0 [[1]] | /: expected ndim 1 or less, found 2
          {datatype: float32} | !core/ndarray-1.0.0 {datatype: int16} | !core/ndarray-1.0.0 [1] | /: expected a datatype that casts safely to float32, found int64
          {datatype: [ucs4, 2]} | !core/ndarray-1.0.0 {datatype: [ascii, 2]} | !core/ndarray-1.0.0 [abc] | /: expected a datatype that casts safely to ucs4[2], found ucs4[3]
          {datatype: [int16, int8]} | !core/ndarray-1.0.0 {datatype: [uint8, bool8]} | !core/ndarray-1.0.0 {datatype: [int8, uint8]} | /: expected a datatype that casts safely to {int16, int8}, found {int8, uint8}
          {datatype: int16, exact_datatype: true} | !core/ndarray-1.0.0 {datatype: int16} | !core/ndarray-1.0.0 {datatype: int8} | /: expected the datatype int16, found int8
          """)
  void keywordPassesOneValueAndRefusesAnother(
      String schema, String good, String bad, String message) throws IOException {
    assertEquals(List.of(), findings(with(schema), good));
    assertEquals(List.of(message), findings(with(schema), bad));
  }

  @Test
  void reportsEveryProblemOnceInTreeOrder() {
    assertEquals(
        List.of(
            "/a/0: the key 'version' is missing",
            "/b/shape/1: expected at least 0, found -2",
            "/b/byteorder: expected one of 'big', 'little', found the string 'odd'"),
        findings(
            Schemas.builtIn(),
            """
            a: !unknown [&s !core/software-1.0.0 {name: x}, *s]
            b: !core/ndarray-1.1.0 {source: 0, shape: [1, -2], datatype: int8, byteorder: odd}
            """));
  }

  @ParameterizedTest
  @CsvSource({"1.5.0, 0", "1.6.0, 1"})
  void defaultsCountOnlyInOlderStandards(String standard, int problems) throws IOException {
    String text = "#ASDF 1.0.0\n#ASDF_STANDARD " + standard + "\n%YAML 1.1\n--- {}\n...\n";
    Schemas schemas = with("{required: [a], allOf: [{properties: {a: {default: 1}}}]}");
    try (AsdfFile file = Asdf.open(Files.writeString(folder.resolve("a.asdf"), text))) {
      assertEquals(problems, schemas.validate(file.tree()).problems().size());
    }
  }

  @Test
  void survivesCyclesAndAliasBombs() throws IOException {
    StringBuilder bomb = new StringBuilder("a0: &a0 [1, {}]\n");
    for (int i = 1; i < 60; i++) {
      bomb.append("a%d: &a%d !core/ndarray-1.1.0 [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    assertEquals(1, findings(Schemas.builtIn(), bomb.toString()).size());
    assertEquals(List.of(), findings(Schemas.builtIn(), "&a !core/ndarray-1.1.0 [*a]"));
    assertEquals(List.of(), findings(with("{$ref: '#'}"), "1"));
    assertEquals(List.of(), findings(with("&s {allOf: [*s]}"), "1"));
  }

  @Test
  void forgetsWhatRestedOnACycleThatFailed() throws IOException {
    Schemas schemas =
        with(
            """
            definitions: {n: {type: array, items: {$ref: '#/definitions/n'}}}
            items:
            - anyOf: [{$ref: '#/definitions/n'}, {}]
            - $ref: '#/definitions/n'
            """);
    String tree = "[&a [&b [*a" + ", []".repeat(100) + "], 1], *b]";
    assertEquals(List.of("/0/1: expected a sequence, found 1"), findings(schemas, tree));
  }

  @Test
  void validatesTheDeepestTreeThatCanBeRead() {
    String tree = "!core/ndarray-1.1.0 " + "[".repeat(495) + "{}" + "]".repeat(495);
    assertEquals(1, findings(Schemas.builtIn(), tree).size());
  }

  @Test
  void refusesAPatternThatBacktracksWithoutEnd() throws IOException {
    Schemas schemas = with("{pattern: '^(.*a){20}$'}");
    assertThrows(LimitExceededException.class, () -> findings(schemas, "a".repeat(60) + "b"));
  }

  @Test
  void warnsOfASchemaThatIsNotLoaded() throws IOException {
    List<Finding> missing =
        List.of(new Finding("", "not fully checked: the schema asdf://x/y is not loaded"));
    assertEquals(
        new Validation(List.of(), missing, missing),
        with("{not: {$ref: 'asdf://x/y'}}").validate(Node.of(1)));
  }

  @Test
  void namesTheFileOfAMalformedSchema() {
    for (String schema : List.of("[1]", "{", "{type: text}", "{pattern: '('}", "{allOf: 1}")) {
      Exception e = assertThrows(DamagedFileException.class, () -> with(schema));
      assertTrue(e.getMessage().contains("s.yaml: "), e.getMessage());
    }
    assertThrows(AsdfIoException.class, () -> Schemas.builtIn().withFolder(folder.resolve("no")));
    assertThrows(MismatchException.class, () -> Schemas.builtIn().withFolder(folder));
  }

  @Test
  void treeSchemaWithoutAnIdReachesItsNeighbours() throws IOException {
    Files.writeString(folder.resolve("n.json"), "{\"maximum\": 1e2}");
    assertEquals(
        List.of("/: expected at most 100.0, found 101"), findings(with("$ref: n.json"), "101"));
  }

  @Test
  void loadsAPackageWithItsTitles() throws IOException {
    Files.writeString(
        folder.resolve("manifest.yaml"),
        """
        id: asdf://x/manifest
        extension_uri: asdf://x/extension
        tags: ['asdf://x/bare', {tag_uri: 'tag:x,2020:a', schema_uri: ['asdf://x/s/a']}]
        """);
    Files.writeString(
        folder.resolve("a.yaml"), "id: asdf://x/s/a\ntitle: Probe\nproperties: {t: {$ref: b}}\n");
    Files.writeString(
        folder.resolve("b.json"),
        "{\"id\": \"asdf://x/s/b\", \"title\": \"Time\", \"minimum\": 0}");
    Schemas schemas = Schemas.builtIn().withFolder(folder);
    String yaml = "!<tag:x,2020:a> {t: -1, u: 2}";
    assertEquals(List.of("/t: expected at least 0, found -1"), findings(schemas, yaml));
    Node tree = Node.fromYaml(yaml);
    assertEquals(Map.of(tree, "Probe", tree.at("/t"), "Time"), Map.copyOf(schemas.titles(tree)));
    Path file = folder.resolve("bare.asdf");
    Asdf.write(Node.fromYaml("b: !<asdf://x/bare> {}"), file);
    assertEquals(List.of(), schemas.validate(file, ReadOptions.defaults()).warnings());
    assertEquals(1, Schemas.builtIn().validate(file, ReadOptions.defaults()).warnings().size());
  }
}
