package io.github.asdf4j.schema;

import io.github.asdf4j.LimitExceededException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A pattern whose search gives up long before backtracking can hang the program. */
final class Regex {
  private static final long BASE_STEPS = 1_000_000;
  private static final long STEPS_PER_CHARACTER = 200;

  /**
   * Matches anywhere, and asks the text for its length, which counts as a step. One at each choice
   * makes a search pay even where it reads no character.
   */
  private static final String STEP = "(?=)";

  private static final Pattern FLAGS = Pattern.compile("\\?[a-zA-Z]+\\)");

  private final String source;
  private final Pattern pattern;

  private Regex(String source, String java) {
    this.source = source;
    this.pattern = Pattern.compile(java, Pattern.UNIX_LINES | Pattern.UNICODE_CHARACTER_CLASS);
  }

  /** Schemas are written for Python, whose dialect differs a little from Java's. */
  static Regex ofPython(String source) {
    StringBuilder java = new StringBuilder();
    int classStart = -1;
    int at = 0;
    Matcher flags = FLAGS.matcher(source);
    while (at < source.length()) {
      char c = source.charAt(at++);
      if (c == '\\' && at < source.length()) {
        char escaped = source.charAt(at++);
        java.append(c).append(escaped == 'Z' ? 'z' : escaped);
      } else if (classStart >= 0) {
        boolean ends = c == ']' && at - 1 > classStart;
        java.append(!ends && "[]&".indexOf(c) >= 0 ? "\\" : "").append(c);
        classStart = ends ? -1 : classStart;
      } else if (c == '[') {
        classStart = source.startsWith("^", at) ? at + 1 : at;
        java.append(c);
      } else if (c == '(' && source.startsWith("?P<", at) && source.indexOf('>', at) > 0) {
        at = source.indexOf('>', at) + 1;
        java.append(c);
      } else if (c == '(' && source.startsWith("?", at)) {
        int end = flags.region(at, source.length()).lookingAt() ? flags.end() : at + 1;
        java.append(c).append(source, at, end);
        at = end;
      } else if (c == ')') {
        java.append(STEP).append(c);
      } else if ("|*+?}".indexOf(c) >= 0) {
        boolean goesOn = at < source.length() && "*+?".indexOf(source.charAt(at)) >= 0;
        java.append(c).append(goesOn ? "" : STEP);
      } else if (c == '{' && !source.substring(at).matches("(?s)(\\d+|\\d*,\\d*)}.*")) {
        java.append("\\{");
      } else {
        java.append(c).append(c == '{' && source.startsWith(",", at) ? "0" : "");
      }
    }
    return new Regex(source, java.toString());
  }

  /** Matches a whole tag. One star is any run without a slash, and two are any run. */
  static Regex ofGlob(String glob) {
    String wild = Pattern.quote(glob).replace("**", "\\E.{0,}\\Q").replace("*", "\\E[^/]{0,}\\Q");
    return new Regex(glob, "^" + wild + "\\z");
  }

  boolean isFoundIn(String text) {
    try {
      return pattern.matcher(new Metered(text)).useTransparentBounds(true).find();
    } catch (StackOverflowError e) {
      // Java recurses for each repeat of a group.
      throw tooCostly(text);
    }
  }

  private LimitExceededException tooCostly(String text) {
    return new LimitExceededException(
        "the pattern " + this + " takes too many steps on a string of length " + text.length());
  }

  @Override
  public String toString() {
    return source.length() > 120 ? source.substring(0, 120) + "..." : source;
  }

  private final class Metered implements CharSequence {
    private final String text;
    private long steps;

    Metered(String text) {
      this.text = text;
      this.steps = BASE_STEPS + STEPS_PER_CHARACTER * text.length();
    }

    private void step() {
      if (--steps < 0) {
        throw tooCostly(text);
      }
    }

    @Override
    public char charAt(int index) {
      step();
      return text.charAt(index);
    }

    @Override
    public int length() {
      step();
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
