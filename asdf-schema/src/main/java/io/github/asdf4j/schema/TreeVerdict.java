package io.github.asdf4j.schema;

import io.github.asdf4j.CancelledException;
import io.github.asdf4j.LimitExceededException;
import io.github.asdf4j.Node;
import io.github.asdf4j.Validation;
import io.github.asdf4j.Validation.Finding;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.schema.Schema.Link;
import io.github.asdf4j.schema.TreeWalk.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Validates one tree, and gives each failure its pointer. */
final class TreeVerdict {
  /** The deepest tree that can be read takes about all of a usual stack. */
  private static final long STACK_BYTES = 16 << 20;

  private final Node tree;
  private final Checker checker;
  private final Set<Failure> reported = Collections.newSetFromMap(new IdentityHashMap<>());
  private final IdentityHashMap<Node, Set<Note>> notes = new IdentityHashMap<>();

  private record Note(String message, boolean isWarning) {}

  static Validation of(Registry registry, Node tree) {
    FutureTask<Validation> task = new FutureTask<>(() -> new TreeVerdict(registry, tree).result());
    Thread thread = new Thread(null, task, "asdf-schemas", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw (RuntimeException) Objects.requireNonNull(e.getCause());
    }
  }

  private TreeVerdict(Registry registry, Node tree) {
    this.tree = tree;
    this.checker = new Checker(new Defaults(registry, tree));
    TreeWalk.visitWithSchemas(registry, tree, this::check);
    for (Map.Entry<String, Node> entry : checker.missing().entrySet()) {
      String message = "not fully checked: the schema " + entry.getKey() + " is not loaded";
      note(entry.getValue(), message, true);
    }
    Node meta = Values.child(tree, "meta");
    String model = meta == null ? null : Values.string(Values.child(meta, "model_type"));
    if (meta != null
        && model != null
        && !registry.hasJwstTreeSchema()
        && ("JWST".equals(Values.string(Values.child(meta, "telescope")))
            || Values.child(tree, "_fits_hash") != null)) {
      note(
          tree,
          "not fully checked: no tag names the schema of JWST's "
              + model
              + "; give it as the schema of the whole tree",
          true);
    }
  }

  private void check(Place place, Link link) {
    try {
      report(checker.check(place.node, link));
    } catch (StackOverflowError e) {
      throw tooMuch(place, "nested too deeply to validate");
    } catch (LimitExceededException e) {
      throw tooMuch(place, String.valueOf(e.getMessage()));
    }
  }

  private static LimitExceededException tooMuch(Place place, String reason) {
    return new LimitExceededException(TreeNode.of(place.node).place() + ": " + reason);
  }

  private void report(@Nullable Failure failure) {
    if (failure != null && reported.add(failure)) {
      if (failure.parts.isEmpty()) {
        note(failure.node, failure.message(), false);
      }
      for (Failure part : failure.parts) {
        report(part);
      }
    }
  }

  private void note(Node node, String message, boolean isWarning) {
    notes.computeIfAbsent(node, unused -> new LinkedHashSet<>()).add(new Note(message, isWarning));
  }

  private Validation result() {
    List<Finding> problems = new ArrayList<>();
    List<Finding> warnings = new ArrayList<>();
    if (!notes.isEmpty()) {
      TreeWalk.visit(
          tree,
          place -> {
            for (Note note : Objects.requireNonNullElse(notes.remove(place.node), Set.<Note>of())) {
              String pointer = place.pointer();
              String message = pointer.isEmpty() ? note.message() : pointer + ": " + note.message();
              (note.isWarning() ? warnings : problems).add(new Finding(pointer, message));
            }
          });
    }
    // Each warning here names something that went unchecked.
    return new Validation(problems, warnings, warnings);
  }
}
