package io.github.asdf4j.schema;

import io.github.asdf4j.Node;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A set of schemas, and the manifests that bind them to tags. Immutable, and safe to share between
 * threads. A schema is parsed when a tree first needs it, and nothing is ever fetched.
 */
public final class Schemas {
  private static final Schemas BUILT_IN = new Schemas(List.of(), null);

  private final List<Folder> folders;
  private final @Nullable SchemaFile treeSchema;
  private final Registry registry;

  /**
   * One thing that validation found.
   *
   * @param pointer the first JSON Pointer that reaches the node; empty for the root
   * @param message what is wrong, without the pointer. It may quote the file, unescaped
   * @param isWarning true if the node could not be checked in full, because a schema is not loaded;
   *     false if it is invalid
   */
  public record Finding(String pointer, String message, boolean isWarning) {
    /** The pointer and the message. */
    @Override
    public String toString() {
      return (pointer.isEmpty() ? "/" : pointer) + ": " + message;
    }
  }

  private Schemas(List<Folder> folders, @Nullable SchemaFile treeSchema) {
    this.folders = folders;
    this.treeSchema = treeSchema;
    this.registry = new Registry(folders, treeSchema);
  }

  /** The schemas of the core tags. */
  public static Schemas builtIn() {
    return BUILT_IN;
  }

  /**
   * A copy with the schemas and manifests at any depth in a folder. They replace those with the
   * same id or tag.
   *
   * @throws io.github.asdf4j.AsdfException if the folder cannot be read or holds none
   */
  public Schemas withFolder(Path folder) {
    List<Folder> newestFirst = new ArrayList<>(folders);
    newestFirst.add(0, new Folder(folder));
    return new Schemas(List.copyOf(newestFirst), treeSchema);
  }

  /**
   * A copy that also checks the root of each tree against the schema in a YAML or JSON file.
   *
   * @throws io.github.asdf4j.AsdfException if the file cannot be read or is not a schema
   */
  public Schemas withTreeSchema(Path file) {
    Schemas copy = new Schemas(folders, SchemaFile.read(file));
    copy.registry.treeSchema();
    return copy;
  }

  /** Whether a full tag is a core tag or is listed in a loaded manifest. */
  public boolean knows(String tag) {
    return registry.idsOf(tag).isPresent();
  }

  /**
   * Checks each node that has a known tag, and the root against the tree schema if there is one.
   * Unknown tags pass. No array is read and no {@code $ref} of the tree is followed.
   *
   * @return the findings in tree order; the tree is valid if all are warnings
   * @throws io.github.asdf4j.AsdfException if a schema is malformed, or a limit is passed
   */
  public List<Finding> validate(Node tree) {
    return new Validation(registry, tree).findings();
  }

  /** The titles that the schemas give to the nodes of a tree. */
  public Map<Node, String> titles(Node tree) {
    return new Titles(registry, tree).all();
  }
}
