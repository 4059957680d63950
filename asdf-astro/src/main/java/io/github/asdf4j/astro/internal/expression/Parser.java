package io.github.asdf4j.astro.internal.expression;

import io.github.asdf4j.astro.internal.expression.Term.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the part of SQL that conditions are written in, by recursive descent. */
final class Parser {
  static final int MAX_DEPTH = 100;

  private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*+");
  private static final Pattern NUMBER =
      Pattern.compile("0[xX]\\p{XDigit}++|(?:[0-9]++\\.?+[0-9]*+|\\.[0-9]++)(?:[eE][-+]?[0-9]++)?");
  private static final int MAX_DIGITS = 400;
  private static final Set<String> KEYWORDS =
      Set.of("and", "or", "not", "between", "in", "is", "null");

  private final String text;
  private int at;
  private int nesting;

  private Parser(String text) {
    this.text = text;
  }

  static Term parse(String text) {
    Parser parser = new Parser(text);
    Term term = parser.expression();
    if (parser.position() <= text.length()) {
      throw parser.expected("an operator or the end");
    }
    return term;
  }

  private Term expression() {
    return nested(() -> joined("or", () -> joined("and", this::negation)));
  }

  private Term nested(Supplier<Term> rule) {
    if (++nesting > MAX_DEPTH) {
      throw tooDeep();
    }
    Term term = rule.get();
    nesting--;
    return term;
  }

  private Term joined(String word, Supplier<Term> operand) {
    int start = position();
    List<Term> terms = new ArrayList<>();
    do {
      terms.add(operand.get());
    } while (keyword(word));
    return terms.size() == 1 ? terms.get(0) : operation(word, start, terms);
  }

  private Term negation() {
    int start = position();
    return keyword("not") ? operation("not", start, List.of(nested(this::negation))) : test();
  }

  private Term test() {
    Term left = flags();
    int start = position();
    String sign = symbol("==", "=", "!=", "<>", "<=", ">=", "<", ">");
    if (sign != null) {
      String usual = sign.equals("==") ? "=" : sign.equals("<>") ? "!=" : sign;
      Term comparison = operation(usual, start, List.of(left, flags()));
      if (text.startsWith("<", position() - 1) || text.startsWith(">", at)) {
        throw mistake("comparisons do not chain; write `x between A and B`, or use `and`");
      }
      return comparison;
    }
    boolean is = keyword("is");
    boolean negated = keyword("not");
    List<Term> operands = new ArrayList<>(List.of(left));
    String name;
    if (is) {
      name = require("null");
    } else if (keyword("between")) {
      name = "between";
      operands.add(flags());
      require("and");
      operands.add(flags());
    } else if (keyword("in")) {
      name = "in";
      operands.addAll(bracketed("(", ")"));
    } else if (negated) {
      throw expected("`in` or `between`");
    } else {
      return left;
    }
    Term term = operation(name, start, operands);
    return negated ? operation("not", start, List.of(term)) : term;
  }

  private Term flags() {
    return chain(() -> chain(() -> chain(this::signed, "*", "/", "%"), "+", "-"), "&");
  }

  private Term chain(Supplier<Term> operand, String... signs) {
    Term left = operand.get();
    while (true) {
      int start = position();
      if (text.startsWith("&&", at) || text.startsWith("**", at) || text.startsWith("--", at)) {
        throw mistake(
            "there is no `" + text.substring(at, at + 2) + "`; there are `and` and `pow`");
      }
      String sign = symbol(signs);
      if (sign == null) {
        return left;
      }
      left = operation(sign, start, List.of(left, operand.get()));
    }
  }

  private Term signed() {
    int start = position();
    String sign = symbol("-", "+");
    if (sign == null) {
      return value();
    }
    Term operand = nested(this::signed);
    if (operand.kind() == Kind.NUMBER && !operand.name().startsWith("-")) {
      return new Term(Kind.NUMBER, sign.replace("+", "") + operand.name(), List.of(), start);
    }
    Term factor = new Term(Kind.NUMBER, sign.equals("-") ? "-1" : "1", List.of(), start);
    return operation("*", start, List.of(factor, operand));
  }

  private Term value() {
    int start = position();
    String number = match(NUMBER);
    if (number != null) {
      if (number.length() > MAX_DIGITS
          || WORD.matcher(text).region(at, text.length()).lookingAt()) {
        throw mistake("this is no number");
      }
      return new Term(Kind.NUMBER, number, List.of(), start);
    } else if (text.startsWith("'", at)) {
      return new Term(Kind.TEXT, quoted('\''), List.of(), start);
    } else if (symbol("(") != null) {
      Term inner = expression();
      require(")");
      return inner;
    } else if (symbol("@") != null) {
      return metadata(start);
    }
    boolean bare = !text.startsWith("\"", at);
    StringBuilder name = new StringBuilder(name());
    String word = name.toString().toLowerCase(Locale.ROOT);
    if (bare && KEYWORDS.contains(word)) {
      at = start - 1;
      throw expected(word.equals("null") ? "a value; test for none with `is null`" : "a value");
    } else if (bare && (word.equals("true") || word.equals("false"))) {
      return new Term(Kind.BOOLEAN, word, List.of(), start);
    } else if (bare && text.startsWith("(", position() - 1)) {
      return operation(word, start, bracketed("(", ")"));
    }
    while (symbol(".") != null) {
      name.append('.').append(name());
    }
    return new Term(Kind.COLUMN, name.toString(), indices(), start);
  }

  private Term metadata(int start) {
    String first = name();
    List<Term> steps = indices();
    while (symbol(".") != null) {
      steps.add(new Term(Kind.TEXT, name(), List.of(), start));
      steps.addAll(indices());
    }
    return new Term(Kind.METADATA, first, steps, start);
  }

  private List<Term> indices() {
    List<Term> indices = new ArrayList<>();
    while (text.startsWith("[", position() - 1)) {
      for (Term index : bracketed("[", "]")) {
        if (index.kind() != Kind.NUMBER || !index.name().matches("-?[0-9]{1,18}")) {
          at = index.position() - 1;
          throw expected("a whole number");
        }
        indices.add(index);
      }
    }
    return indices;
  }

  private List<Term> bracketed(String open, String close) {
    require(open);
    List<Term> items = new ArrayList<>();
    do {
      items.add(expression());
    } while (symbol(",") != null);
    require(close);
    return items;
  }

  private String name() {
    if (text.startsWith("\"", position() - 1)) {
      return quoted('"');
    }
    String word = match(WORD);
    if (word == null) {
      throw expected("a value");
    }
    return word;
  }

  /** As in SQL, a quote mark inside is written twice. */
  private String quoted(char mark) {
    StringBuilder content = new StringBuilder();
    while (true) {
      int end = text.indexOf(mark, at + 1);
      if (end < 0) {
        throw mistake("this quote mark is never closed");
      } else if (text.charAt(end - 1) == 0) {
        throw mistake("this text cannot end in NUL, which is the padding of stored text");
      }
      content.append(text, at + 1, end);
      at = end + 1;
      if (at == text.length() || text.charAt(at) != mark) {
        return content.toString();
      }
      content.append(mark);
    }
  }

  private Term operation(String name, int start, List<Term> operands) {
    Term term = new Term(Kind.OPERATION, name, operands, start);
    if (term.depth() > MAX_DEPTH) {
      throw tooDeep();
    }
    return term;
  }

  /** Skips spaces, and returns where the next token starts, from 1. */
  private int position() {
    while (at < text.length()
        && (Character.isWhitespace(text.charAt(at)) || Character.isSpaceChar(text.charAt(at)))) {
      at++;
    }
    return at + 1;
  }

  private @Nullable String match(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position() - 1, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher.group();
  }

  private @Nullable String symbol(String... choices) {
    for (String choice : choices) {
      if (text.startsWith(choice, position() - 1)) {
        at += choice.length();
        return choice;
      }
    }
    return null;
  }

  private boolean keyword(String word) {
    int start = position() - 1;
    boolean found = word.equalsIgnoreCase(match(WORD));
    at = found ? at : start;
    return found;
  }

  private String require(String token) {
    if (KEYWORDS.contains(token) ? !keyword(token) : symbol(token) == null) {
      throw expected("`" + token + "`");
    }
    return token;
  }

  private IllegalArgumentException expected(String what) {
    return mistake("expected " + what);
  }

  private IllegalArgumentException tooDeep() {
    return mistake("it is nested more than " + MAX_DEPTH + " deep");
  }

  private IllegalArgumentException mistake(String cause) {
    return new IllegalArgumentException(Expression.placed(text, position(), cause));
  }
}
