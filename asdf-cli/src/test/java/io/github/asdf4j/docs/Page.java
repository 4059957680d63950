package io.github.asdf4j.docs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown page of the manual, split into its blocks of code and the prose around them. */
record Page(String name, List<Block> blocks, String prose) {
  static final Path ROOT = Path.of(System.getProperty("project.root"));

  private static final Pattern CODE =
      Pattern.compile(
          "(?m)^([ >]*)(`{3,}|~{3,}) *(.*)\n((?s:.*?))^[ >]*\\2 *$|(?<=\n\n)(?:(?: {4}|\t).*\n)+");

  /** The pages at the top, in {@code docs/}, and one folder down. */
  static List<Page> all() throws IOException {
    List<Page> pages = new ArrayList<>();
    try (Stream<Path> paths = Files.walk(ROOT, 2)) {
      for (Path path : paths.filter(path -> path.toString().endsWith(".md")).sorted().toList()) {
        pages.add(read(path));
      }
    }
    return pages;
  }

  static Page read(Path path) throws IOException {
    return parse(ROOT.relativize(path).toString().replace('\\', '/'), Files.readString(path));
  }

  static Page parse(String name, String content) {
    String markdown = content.replace("\r\n", "\n");
    List<Block> blocks = new ArrayList<>();
    for (MatchResult code : CODE.matcher(markdown).results().toList()) {
      String place = name + ":" + (markdown.substring(0, code.start()).lines().count() + 1);
      blocks.add(
          code.group(2) == null
              ? new Block(place, "", code.group())
              : new Block(
                  place, code.group(3), code.group(4).replaceAll("(?m)^" + code.group(1), "")));
    }
    return new Page(name, blocks, CODE.matcher(markdown).replaceAll(""));
  }

  @Override
  public String toString() {
    return name;
  }
}
