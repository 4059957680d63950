package io.github.asdf4j.cli.inspect;

import io.github.asdf4j.cli.shell.Command;
import io.github.asdf4j.cli.shell.Console;
import io.github.asdf4j.cli.shell.Syntax.Argument;
import io.github.asdf4j.cli.shell.Text;
import io.github.asdf4j.convert.Import;
import io.github.asdf4j.convert.internal.text.Json;
import io.github.asdf4j.convert.internal.tree.Located;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Finds nodes. */
public final class SearchCommand extends Command {
  private final Argument<String> name = syntax.parameter("FILE", ANY_INPUT);
  private final Argument<String> pattern =
      syntax.parameter(
          "PATTERN", "A regular expression, which may match any part of a key, value or tag.");
  private final Argument<Boolean> keys =
      syntax.flag("--keys", "Search the keys. Default: keys, values and tags.");
  private final Argument<Boolean> values = syntax.flag("--values", "Search the values.");
  private final Argument<Boolean> tags = syntax.flag("--tags", "Search the tags.");
  private final Argument<Boolean> fixed = syntax.flag("--fixed", "Take PATTERN as plain text.");
  private final Argument<Boolean> json =
      syntax.flag("--json", "Print one line of JSON for each match.");
  private boolean found;

  public SearchCommand() {
    super("search", "Finds keys, values or tags, and prints their pointers.");
    syntax.describe(
        "Case is ignored, unless PATTERN starts with (?-i). It does not look inside arrays.");
    syntax.examples(
        "search image.asdf exposure",
        "search halos.asdf '^omega' --keys",
        "search image.asdf time --tags");
  }

  @Override
  protected void run(Console console) {
    boolean all = !keys.get() && !values.get() && !tags.get();
    Search search =
        new Search(compile(), all || keys.get(), all || values.get(), all || tags.get());
    try (Import input = read(name.get(), console)) {
      search.run(rootOf(input), match -> print(console, match));
    }
    if (!found) {
      console.note(name.get() + ": nothing matches " + pattern.get());
    }
  }

  private Pattern compile() {
    int flags = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;
    try {
      return Pattern.compile(pattern.get(), flags | (fixed.get() ? Pattern.LITERAL : 0));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          pattern.get()
              + " is not a regular expression: "
              + e.getDescription()
              + "; --fixed searches for plain text",
          e);
    }
  }

  private void print(Console console, Located match) {
    found = true;
    if (json.get()) {
      Map<String, Object> line = Json.object("pointer", match.pointer());
      line.putAll(StructureJson.node(match, 0, Map.of(), Map.of(), console::fault));
      Json.line(console.out(), line);
    } else {
      String pointer = match.pointer().isEmpty() ? "/" : match.pointer();
      console.out().line(Text.safe(pointer + "  " + Describe.node(match.node())));
    }
  }
}
