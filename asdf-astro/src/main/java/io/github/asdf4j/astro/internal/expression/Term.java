package io.github.asdf4j.astro.internal.expression;

import java.util.List;

/**
 * A node of a parsed expression.
 *
 * @param name the operator or function in lower case, or the text of a literal, or the name
 * @param arguments the operands; for a column its indices, and for metadata its further steps
 * @param position where it starts in the expression, from 1
 */
record Term(Kind kind, String name, List<Term> arguments, int position, int depth) {
  enum Kind {
    NUMBER,
    TEXT,
    BOOLEAN,
    COLUMN,
    METADATA,
    OPERATION
  }

  Term(Kind kind, String name, List<Term> arguments, int position) {
    this(
        kind,
        name,
        List.copyOf(arguments),
        position,
        1 + arguments.stream().mapToInt(Term::depth).max().orElse(0));
  }

  boolean is(String operation) {
    return kind == Kind.OPERATION && name.equals(operation);
  }
}
