package io.github.asdf4j.internal.tree;

import io.github.asdf4j.DamagedFileException;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.Scanner;
import org.snakeyaml.engine.v2.scanner.ScannerImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Parses YAML text into nodes, and words its syntax errors. */
public final class TreeParser {
  private static final int MIN_BUFFER = 16 << 10;

  private TreeParser() {}

  /**
   * Parses one YAML document.
   *
   * @param linesBefore how many lines of the file come before the text
   */
  public static TreeNode parse(Document document, String yaml, int linesBefore) {
    try {
      return compose(document, new Yaml11Text(yaml, false), linesBefore, false);
    } catch (DamagedFileException e) {
      // Positions and rare spellings slow every parse, so only a failed one is repeated with them.
      return compose(document, new Yaml11Text(yaml, true), linesBefore, true);
    }
  }

  private static TreeNode compose(
      Document document, Yaml11Text source, int linesBefore, boolean positions) {
    String text = source.text();
    boolean commented = CommentScanner.mayHaveComments(text);
    LoadSettings settings =
        LoadSettings.builder()
            .setCodePointLimit(Integer.MAX_VALUE)
            // A token longer than the buffer takes quadratic time.
            .setBufferSize(Math.max(Math.min(text.length() + 2, MIN_BUFFER), longestLine(text) / 4))
            .setUseMarks(positions || commented)
            .build();
    try {
      Scanner tokens = new ScannerImpl(settings, new StreamReader(settings, text));
      CommentScanner comments = commented ? new CommentScanner(tokens, source) : null;
      CommentPlacer placer = comments == null ? null : new CommentPlacer(comments.found);
      return new Composer(document, source, linesBefore, placer)
          .compose(new ParserImpl(settings, comments == null ? tokens : comments));
    } catch (MarkedYamlEngineException e) {
      String context =
          e.getContext() == null || e.getContext().isEmpty()
              ? ""
              : " (" + e.getContext() + line(" from", e.getContextMark(), linesBefore) + ")";
      throw invalid(
          line(" at", e.getProblemMark(), linesBefore) + ": " + e.getProblem() + context, e);
    } catch (ReaderException e) {
      int at = Math.max(0, text.indexOf(e.getCodePoint()));
      long line = linesBefore + 1 + text.chars().limit(at).filter(c -> c == '\n').count();
      throw invalid(
          " at line "
              + line
              + String.format(": the character U+%04X is not allowed", e.getCodePoint()),
          e);
    } catch (YamlEngineException | IllegalArgumentException | IndexOutOfBoundsException e) {
      // The scanner lets the JDK's exceptions out for some bad escapes and version numbers.
      throw invalid(": " + e.getMessage(), e);
    }
  }

  private static DamagedFileException invalid(String detail, Exception cause) {
    return new DamagedFileException(("invalid YAML" + detail).replace('\n', ' '), cause);
  }

  static String line(String preposition, Optional<Mark> mark, int linesBefore) {
    return mark.isEmpty() ? "" : preposition + " line " + (linesBefore + mark.get().getLine() + 1);
  }

  private static int longestLine(String text) {
    int longest = 0;
    int start = 0;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      longest = Math.max(longest, end - start);
      start = end + 1;
    }
    return Math.max(longest, text.length() - start);
  }

  /** The tree of a file that has none. */
  public static TreeNode empty(Document document) {
    Mapping root = new Mapping(document, null, false);
    root.entries = new Entries(0);
    return root;
  }
}
