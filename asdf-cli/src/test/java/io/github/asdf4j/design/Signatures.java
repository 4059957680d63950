package io.github.asdf4j.design;

import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a program can rely on in a type, one line for each fact, with names in full. */
final class Signatures {
  private static final int TOLD = Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL;

  private Signatures() {}

  static List<String> of(Class<?> type) {
    Stream<String> members =
        Stream.<Member[]>of(
                type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
            .flatMap(Stream::of)
            .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
            .filter(member -> !member.isSynthetic())
            .map(member -> type.getName() + "." + describe(member))
            .sorted();
    return Stream.concat(Stream.of(type.getName() + ": " + declaration(type)), members).toList();
  }

  private static String declaration(Class<?> type) {
    String kind =
        type.isInterface()
            ? "interface"
            : type.isEnum() ? "enum" : type.isRecord() ? "record" : "class";
    boolean isFinal = kind.equals("class") && Modifier.isFinal(type.getModifiers());
    Stream<Type> parents =
        Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass())
                .filter(parent -> kind.equals("class") && !parent.equals(Object.class)),
            Stream.of(type.getGenericInterfaces()));
    return (type.isSealed() ? "sealed " : isFinal ? "final " : "")
        + kind
        + listed(", is ", parents);
  }

  private static String describe(Member member) {
    String modifiers = Modifier.toString(member.getModifiers() & TOLD);
    // Whoever implements an open interface breaks when it gains an abstract method.
    if (Modifier.isAbstract(member.getModifiers()) && !member.getDeclaringClass().isSealed()) {
      modifiers = "to implement";
    }
    String suffix = modifiers.isEmpty() ? "" : ", " + modifiers;
    if (member instanceof Field field) {
      return field.getName() + ": " + field.getGenericType().getTypeName() + suffix;
    }
    Executable call = (Executable) member;
    String parameters = listed("", Stream.of(call.getGenericParameterTypes()));
    String head =
        "(" + (call.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")";
    String thrown = listed(", throws ", Stream.of(call.getGenericExceptionTypes()));
    return (call instanceof Method method
            ? method.getName() + head + ": " + method.getGenericReturnType().getTypeName()
            : "new" + head)
        + thrown
        + suffix;
  }

  private static String listed(String prefix, Stream<Type> types) {
    String names = types.map(Type::getTypeName).collect(Collectors.joining(", "));
    return names.isEmpty() ? "" : prefix + names;
  }
}
