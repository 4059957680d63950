package io.github.asdf4j.astro.internal.expression;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.Slice;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.astro.internal.expression.Operand.ValueType;
import io.github.asdf4j.astro.internal.expression.Term.Kind;
import io.github.asdf4j.internal.text.Suggestions;
import io.github.asdf4j.internal.tree.Pointers;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Ties the names in terms to a table, and refuses types that do not fit, before any row is read.
 */
final class Binder {
  private static final List<String> FUNCTIONS =
      List.of("abs", "sqrt", "log10", "pow", "isnan", "cone");

  private final String text;
  private final Map<String, Column> columns;
  private final Node metadata;
  private final Set<String> used = new LinkedHashSet<>();
  private boolean mayBeNull;

  Binder(String text, Map<String, Column> columns, Node metadata) {
    this.text = text;
    this.columns = columns;
    this.metadata = metadata;
  }

  Formula formula(Term term) {
    Operand operand = bind(term);
    return new Formula(text, operand, List.copyOf(used), mayBeNull);
  }

  private Operand bind(Term term) {
    return switch (term.kind()) {
      case NUMBER -> constant(Literals.number(term.name()));
      case TEXT -> Operand.constant(ValueType.TEXT, term.name());
      case BOOLEAN -> Operand.constant(ValueType.BOOLEAN, term.name().equals("true"));
      case COLUMN -> column(term);
      case METADATA -> metadata(term);
      case OPERATION -> operation(term);
    };
  }

  private static Operand constant(Number number) {
    return Operand.constant(
        number instanceof Double ? ValueType.REAL : ValueType.INTEGER,
        number instanceof Long small ? BigInteger.valueOf(small) : number);
  }

  private Operand column(Term term) {
    String name = term.name();
    Column column = columns.get(name);
    if (column == null) {
      throw mistake(
          term, "there is no column '" + name + "'" + Suggestions.hint(name, columns.keySet()));
    }
    NdArray values = column.values();
    long[] shape = values.shape();
    if (term.arguments().size() != shape.length - 1) {
      throw mistake(
          term, "write " + name + "[0]".repeat(shape.length - 1) + " for one value of a row");
    }
    Slice[] element = new Slice[shape.length];
    element[0] = Slice.all();
    for (int axis = 1; axis < shape.length; axis++) {
      long index = Long.parseLong(term.arguments().get(axis - 1).name());
      if (index < -shape[axis] || index >= shape[axis]) {
        throw mistake(term, name + " has the indices 0 to " + (shape[axis] - 1) + ", not " + index);
      }
      element[axis] = Slice.index(index);
    }
    used.add(name);
    mayBeNull |= values.hasMask();
    Function<Table, Column> view =
        batch -> batch.column(name).withValues(batch.column(name).values().slice(element));
    return new Operand(
        typeOf(column, term), column, view, batch -> Vector.of(view.apply(batch).values()));
  }

  private ValueType typeOf(Column column, Term term) {
    Datatype.Kind kind = column.values().datatype().kind();
    if (kind.isComplex()) {
      throw mistake(term, column.name() + " holds complex numbers, which cannot be computed with");
    } else if (kind.isInteger()) {
      return column.timeScale().isPresent() ? ValueType.TIME : ValueType.INTEGER;
    }
    return kind.isFloat() ? ValueType.REAL : kind.isString() ? ValueType.TEXT : ValueType.BOOLEAN;
  }

  private Operand metadata(Term term) {
    StringBuilder pointer = new StringBuilder("/" + Pointers.escape(term.name()));
    term.arguments().forEach(step -> pointer.append('/').append(Pointers.escape(step.name())));
    Node node;
    try {
      node = metadata.at(pointer.toString());
    } catch (MismatchException e) {
      throw mistake(term, "in the table's metadata: " + e.getMessage());
    }
    Object value = node instanceof ScalarNode scalar ? scalar.value() : null;
    if (value instanceof Number number) {
      return constant(number);
    } else if (value instanceof String || value instanceof Boolean) {
      return Operand.constant(value instanceof String ? ValueType.TEXT : ValueType.BOOLEAN, value);
    }
    throw mistake(term, "the metadata at " + pointer + " is no number, text or boolean");
  }

  private Operand operation(Term term) {
    List<Term> terms = term.arguments();
    return switch (term.name()) {
      case "and", "or" ->
          join(term.name().equals("or"), operands(term, terms.size(), ValueType.BOOLEAN));
      case "not" ->
          test(
              operands(term, 1, ValueType.BOOLEAN),
              v -> Operations.test(row -> !v.get(0).booleans()[row], v.get(0)));
      case "null" -> test(List.of(bind(terms.get(0))), v -> isNull(v.get(0)));
      case "=", "!=", "<", "<=", ">", ">=" -> comparison(term.name(), terms.get(0), terms.get(1));
      case "between" ->
          join(
              false,
              List.of(
                  comparison(">=", terms.get(0), terms.get(1)),
                  comparison("<=", terms.get(0), terms.get(2))));
      case "in" -> membership(terms.get(0), terms.subList(1, terms.size()));
      case "+" -> arithmetic(term, Math::addExact, BigInteger::add, Double::sum);
      case "-" -> arithmetic(term, Math::subtractExact, BigInteger::subtract, (x, y) -> x - y);
      case "*" -> arithmetic(term, Math::multiplyExact, BigInteger::multiply, (x, y) -> x * y);
      case "/" -> real(term, 2, (x, y) -> x / y);
      case "%" -> remainder(term);
      case "&" ->
          apply(
              ValueType.INTEGER,
              operands(term, 2, ValueType.INTEGER),
              v -> Operations.exact(v.get(0), v.get(1), (x, y) -> x & y, BigInteger::and));
      case "abs" -> absolute(term);
      case "sqrt" -> real(term, 1, (x, same) -> Math.sqrt(x));
      case "log10" -> real(term, 1, (x, same) -> Math.log10(x));
      case "pow" -> real(term, 2, Math::pow);
      case "isnan" ->
          test(
              operands(term, 1, ValueType.REAL), v -> Operations.compare("!=", v.get(0), v.get(0)));
      case "cone" -> test(operands(term, 5, ValueType.REAL), Operations::cone);
      default ->
          throw mistake(
              term,
              "there is no function '"
                  + term.name()
                  + "'"
                  + Suggestions.hint(term.name(), FUNCTIONS));
    };
  }

  /** Binds a term's operands, which must be of a type. Any number will do for a real one. */
  private List<Operand> operands(Term term, int count, ValueType type) {
    if (term.arguments().size() != count) {
      throw mistake(term, term.name() + " takes " + count + (count == 1 ? " value" : " values"));
    }
    List<Operand> operands = new ArrayList<>();
    for (Term argument : term.arguments()) {
      Operand operand = bind(argument);
      if (type == ValueType.REAL ? !operand.type().isNumber() : operand.type() != type) {
        throw mistake(
            argument,
            "`"
                + term.name()
                + "` needs "
                + type.described
                + ", but this is "
                + operand.type().described);
      }
      operands.add(operand);
    }
    return operands;
  }

  private static Operand apply(
      ValueType type, List<Operand> operands, Function<List<Vector>, Vector> rule) {
    return new Operand(
        type, batch -> rule.apply(operands.stream().map(one -> one.of(batch)).toList()));
  }

  private static Operand test(List<Operand> operands, Function<List<Vector>, Vector> rule) {
    return apply(ValueType.BOOLEAN, operands, rule);
  }

  private static Vector isNull(Vector values) {
    return new Vector(
        values.nulls() == null ? new boolean[values.size()] : values.nulls(), values.size(), null);
  }

  private static Operand join(boolean any, List<Operand> operands) {
    return new Operand(
        ValueType.BOOLEAN,
        batch ->
            operands.stream()
                .map(operand -> operand.of(batch))
                .reduce((a, b) -> Operations.join(any, a, b))
                .orElseThrow());
  }

  private static boolean areIntegers(List<Operand> operands) {
    return operands.stream().allMatch(operand -> operand.type() == ValueType.INTEGER);
  }

  private Operand real(Term term, int count, DoubleBinaryOperator rule) {
    return real(operands(term, count, ValueType.REAL), rule);
  }

  private static Operand real(List<Operand> operands, DoubleBinaryOperator rule) {
    return apply(
        ValueType.REAL, operands, v -> Operations.real(v.get(0), v.get(v.size() - 1), rule));
  }

  private Operand arithmetic(
      Term term,
      LongBinaryOperator small,
      BinaryOperator<BigInteger> big,
      DoubleBinaryOperator real) {
    List<Operand> operands = operands(term, 2, ValueType.REAL);
    return areIntegers(operands)
        ? apply(ValueType.INTEGER, operands, v -> Operations.exact(v.get(0), v.get(1), small, big))
        : real(operands, real);
  }

  private Operand remainder(Term term) {
    List<Operand> operands = operands(term, 2, ValueType.REAL);
    if (!areIntegers(operands)) {
      return real(operands, (x, y) -> x % y);
    }
    Term divisor = term.arguments().get(1);
    mayBeNull |=
        divisor.kind() != Kind.NUMBER || Literals.number(divisor.name()).doubleValue() == 0;
    return apply(ValueType.INTEGER, operands, v -> Operations.remainder(v.get(0), v.get(1)));
  }

  private Operand absolute(Term term) {
    List<Operand> operands = operands(term, 1, ValueType.REAL);
    return areIntegers(operands)
        ? apply(
            ValueType.INTEGER,
            operands,
            v ->
                Operations.exact(
                    v.get(0), v.get(0), (x, same) -> Math.absExact(x), (x, same) -> x.abs()))
        : real(operands, (x, same) -> Math.abs(x));
  }

  private Operand comparison(String sign, Term left, Term right) {
    Operand first = bind(left);
    Operand second = bind(right);
    Operand a = beside(left, first, second);
    Operand b = beside(right, second, first);
    if (a.type() != b.type() && !(a.type().isNumber() && b.type().isNumber())) {
      throw mistake(right, a.type().described + " cannot be compared with " + b.type().described);
    } else if (a.type() == ValueType.TIME
        && first.column() != null
        && second.column() != null
        && !first.column().timeScale().equals(second.column().timeScale())) {
      throw mistake(right, "these times are on different scales");
    }
    return test(List.of(a, b), v -> Operations.compare(sign, v.get(0), v.get(1)));
  }

  /** An operand as it is compared with another: a literal takes the type of a column. */
  private Operand beside(Term term, Operand own, Operand other) {
    Column column = other.column();
    Datatype.Kind kind = column == null ? null : column.values().datatype().kind();
    if (own.type() == ValueType.TIME && own.column() != null) {
      Operand tick = constant(Long.valueOf(1000));
      return apply(
          ValueType.TIME,
          List.of(own, tick),
          v -> Operations.exact(v.get(0), v.get(1), Math::multiplyExact, BigInteger::multiply));
    } else if (term.kind() == Kind.NUMBER
        && (kind == Datatype.Kind.FLOAT32 || kind == Datatype.Kind.FLOAT16)) {
      return Operand.constant(ValueType.REAL, Literals.rounded(term.name(), kind));
    } else if (term.kind() == Kind.TEXT && other.type() == ValueType.TIME) {
      try {
        return Operand.constant(ValueType.TIME, Literals.nanoseconds(term.name()));
      } catch (DateTimeException e) {
        throw mistake(term, "expected a time such as '2027-01-31T12:00:00'");
      }
    }
    return own;
  }

  /** A long list of identifiers costs one look-up for each row. */
  private Operand membership(Term left, List<Term> items) {
    Operand value = bind(left);
    Predicate<Term> isInteger =
        item -> item.kind() == Kind.NUMBER && Literals.number(item.name()) instanceof BigInteger;
    if (value.type() == ValueType.INTEGER && items.stream().allMatch(isInteger)) {
      Set<Number> wanted =
          items.stream().map(item -> Literals.number(item.name())).collect(Collectors.toSet());
      return test(
          List.of(value),
          v -> Operations.test(row -> wanted.contains(v.get(0).integer(row)), v.get(0)));
    }
    return join(true, items.stream().map(item -> comparison("=", left, item)).toList());
  }

  private MismatchException mistake(Term term, String cause) {
    return new MismatchException(Expression.placed(text, term.position(), cause));
  }
}
