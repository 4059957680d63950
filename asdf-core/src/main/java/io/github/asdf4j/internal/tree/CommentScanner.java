package io.github.asdf4j.internal.tree;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.scanner.Scanner;
import org.snakeyaml.engine.v2.tokens.ScalarToken;
import org.snakeyaml.engine.v2.tokens.Token;

/**
 * Finds the comments in the gaps between the tokens that the parser takes. The library can report
 * comments itself, but then parses by other rules.
 */
final class CommentScanner implements Scanner {
  /**
   * A comment that has no entry yet.
   *
   * @param trailing whether it ends the line of an entry that has begun
   */
  record Found(Comments.Line line, boolean trailing, int column) {}

  private static final Set<Token.ID> STARTS_OF_VALUES =
      EnumSet.of(
          Token.ID.Scalar,
          Token.ID.Alias,
          Token.ID.Tag,
          Token.ID.Anchor,
          Token.ID.FlowMappingStart,
          Token.ID.FlowSequenceStart);

  final Deque<Found> found = new ArrayDeque<>();

  private final Scanner tokens;
  private final Yaml11Text source;
  private final String text;

  // How far the text has been searched, in characters and in the code points that marks count.
  private int at;
  private int codePoints;
  private boolean afterDash;

  /** Where the block scalar that was taken last starts, or -1. */
  private int blockHeader = -1;

  CommentScanner(Scanner tokens, Yaml11Text source) {
    this.tokens = tokens;
    this.source = source;
    this.text = source.text();
  }

  /** A quick test that passes over the {@code #} of URIs and of quoted fragments. */
  static boolean mayHaveComments(String text) {
    for (int at = text.indexOf('#'); at >= 0; at = text.indexOf('#', at + 1)) {
      boolean inWord = at > 0 && Character.isLetterOrDigit(text.charAt(at - 1));
      if (!inWord && !text.startsWith(" '#/", at - 2) && !text.startsWith(" \"#/", at - 2)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public Token next() {
    Token token = tokens.next();
    Token.ID id = token.getTokenId();
    int start = searchBefore(token);
    int end = advance(token.getEndMark());
    if (token instanceof ScalarToken && start < end && "|>".indexOf(text.charAt(start)) >= 0) {
      blockHeader = start;
    }
    afterDash =
        id == Token.ID.BlockEntry || (afterDash && (id == Token.ID.Tag || id == Token.ID.Anchor));
    return token;
  }

  /** Finds the comments up to a token, and returns where it starts. */
  private int searchBefore(Token token) {
    if (blockHeader >= 0) {
      search(blockHeader, lineEnd(blockHeader), true);
      blockHeader = -1;
    }
    int gap = at;
    int start = advance(token.getStartMark());
    // After a dash, the item has not begun until its value has.
    search(gap, start, !(afterDash && STARTS_OF_VALUES.contains(token.getTokenId())));
    return start;
  }

  private int advance(Optional<Mark> mark) {
    int index = mark.orElseThrow().getIndex();
    for (; codePoints < index && at < text.length(); codePoints++) {
      at += Character.charCount(text.codePointAt(at));
    }
    return at;
  }

  private void search(int from, int to, boolean mayTrail) {
    int next = from;
    while (next < to) {
      if (text.charAt(next) != '#') {
        next++;
        continue;
      }
      int indent = next;
      while (indent > 0 && (text.charAt(indent - 1) == ' ' || text.charAt(indent - 1) == '\t')) {
        indent--;
      }
      boolean alone = indent == 0 || isBreak(text.charAt(indent - 1));
      int end = lineEnd(next);
      String comment = source.restore(text.substring(next, end), Style.PLAIN, false);
      found.add(
          new Found(
              new Comments.Line(comment.stripTrailing()),
              mayTrail && !alone,
              alone ? next - indent : 0));
      next = end;
    }
  }

  private int lineEnd(int from) {
    int end = from;
    while (end < text.length() && !isBreak(text.charAt(end))) {
      end++;
    }
    return end;
  }

  private static boolean isBreak(char c) {
    return c == '\n' || c == '\r';
  }

  @Override
  public boolean hasNext() {
    return tokens.hasNext();
  }

  @Override
  public boolean checkToken(Token.ID... choices) {
    return tokens.checkToken(choices);
  }

  @Override
  public boolean checkToken(Token.ID choice) {
    return tokens.checkToken(choice);
  }

  @Override
  public Token peekToken() {
    Token token = tokens.peekToken();
    // The parser announces a flow collection before it takes the token that starts it.
    switch (token.getTokenId()) {
      case FlowMappingStart, FlowSequenceStart, Key -> searchBefore(token);
      default -> {}
    }
    return token;
  }

  @Override
  public void resetDocumentIndex() {
    tokens.resetDocumentIndex();
  }
}
