package io.github.asdf4j.astro.internal.expression;

import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.astro.Column;
import java.util.List;
import java.util.Map;

/** A condition or a computed value, parsed but not yet tied to a table. Immutable. */
public final class Expression {
  private static final int MAX_QUOTED = 120;

  private final String text;
  private final Term term;

  private Expression(String text, Term term) {
    this.text = text;
    this.term = term;
  }

  /**
   * Parses a text.
   *
   * @throws IllegalArgumentException if it is malformed; the message gives the position
   */
  public static Expression parse(String text) {
    return new Expression(text, Parser.parse(text));
  }

  /** The conditions that this one joins with {@code and}, or itself. */
  public List<Expression> conjuncts() {
    return term.is("and")
        ? term.arguments().stream()
            .flatMap(part -> new Expression(text, part).conjuncts().stream())
            .toList()
        : List.of(this);
  }

  /**
   * Ties the names to a table's columns and metadata. No row is read.
   *
   * @throws MismatchException if a name is unknown or a type does not fit
   */
  public Formula bind(Map<String, Column> columns, Node metadata) {
    return new Binder(text, columns, metadata).formula(term);
  }

  static String placed(String text, int position, String cause) {
    String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    return "at position " + position + " of `" + shown + "`: " + cause;
  }

  @Override
  public String toString() {
    return text;
  }
}
