package io.github.asdf4j.internal.validate;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.Validation;
import io.github.asdf4j.Validation.Finding;
import io.github.asdf4j.internal.text.Faults;
import java.nio.file.NoSuchFileException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects what is found in one file, each message once. */
final class Findings {
  private final String file;
  private final Map<String, Finding> problems = new LinkedHashMap<>();
  private final Map<String, Finding> warnings = new LinkedHashMap<>();
  private final Map<String, Finding> unchecked = new LinkedHashMap<>();

  /** What stopped a check without showing any damage: a limit, or a failure of the storage. */
  private final Map<String, AsdfException> obstacles = new LinkedHashMap<>();

  Findings(String fileName) {
    file = fileName;
  }

  /** Runs a check, and returns whether it passed. */
  boolean attempt(String pointer, Runnable check) {
    try {
      check.run();
      return true;
    } catch (AsdfException e) {
      problem(pointer, e);
      return false;
    }
  }

  void problem(String pointer, AsdfException failure) {

    if (failure instanceof CancelledException) {
      throw failure;
    } else if (failure instanceof LimitExceededException
        || (failure instanceof AsdfIoException
            && !(failure.getCause() instanceof NoSuchFileException))) {
      obstacles.putIfAbsent(pointer, failure);
    } else {
      problem(pointer, withoutFile(failure));
    }
  }

  private String withoutFile(AsdfException failure) {
    AsdfException here = Faults.at(failure, file, "");
    String advice = here.getMessage().substring(here.reworded(remedy -> "").getMessage().length());
    return here.pointer().map(at -> at + ": ").orElse("") + here.reason() + advice;
  }

  void problem(String pointer, String message) {
    add(problems, pointer, message);
  }

  void warning(String pointer, String message) {
    add(warnings, pointer, message);
  }

  /** A warning of something that no schema has checked. */
  void unchecked(String pointer, String message) {
    add(warnings, pointer, message);
    add(unchecked, pointer, message);
  }

  boolean hasProblemEndingIn(String cause) {
    return problems.keySet().stream().anyMatch(message -> message.endsWith(cause));
  }

  private void add(Map<String, Finding> findings, String pointer, String message) {
    String text = message;
    if (!pointer.isEmpty() && !text.startsWith(pointer + ": ") && !text.startsWith(pointer + "/")) {
      text = pointer + ": " + text;
    }
    findings.putIfAbsent(text, new Finding(pointer, text));
  }

  boolean isEmpty() {
    return problems.isEmpty() && warnings.isEmpty() && obstacles.isEmpty();
  }

  /** An obstacle keeps a file from being called valid. Beside real damage, it is only a warning. */
  Validation result() {
    Map<String, Finding> list = problems.isEmpty() ? problems : warnings;
    obstacles.forEach((pointer, e) -> add(list, pointer, withoutFile(e) + Validator.UNCHECKED));
    return new Validation(
        List.copyOf(problems.values()),
        List.copyOf(warnings.values()),
        List.copyOf(unchecked.values()));
  }
}
