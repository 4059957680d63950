package io.github.asdf4j.schema;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Validation;
import io.github.asdf4j.Validation.Finding;
import io.github.asdf4j.internal.validate.TreeRules;
import io.github.asdf4j.internal.validate.Validator;
import io.github.asdf4j.spi.Location;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of schemas, and the manifests that bind them to tags. Immutable, and safe to share between
 * threads. A schema is parsed when a tree first needs it, and nothing is ever fetched.
 */
public final class Schemas {
  private static final Schemas BUILT_IN = new Schemas(List.of(), null, List.of());

  private final List<Folder> folders;
  private final @Nullable SchemaFile treeSchema;
  private final Registry registry;

  /** A warning for each folder that replaces core schemas. */
  private final List<Finding> replacements;

  private Schemas(
      List<Folder> folders, @Nullable SchemaFile treeSchema, List<Finding> replacements) {
    this.replacements = replacements;
    this.folders = folders;
    this.treeSchema = treeSchema;
    this.registry = new Registry(folders, treeSchema);
  }

  /** The schemas of the core tags. */
  public static Schemas builtIn() {
    return BUILT_IN;
  }

  /**
   * A copy with the schemas and manifests at any depth in a folder, a checkout or a wheel, or with
   * those installed in a Python environment: its prefix or {@code site-packages}. They replace
   * those with the same id or tag.
   *
   * @throws io.github.asdf4j.AsdfException if the folder cannot be read, holds none, or holds one
   *     that does not parse
   */
  public Schemas withFolder(Path folder) {
    List<Folder> newestFirst = new ArrayList<>(folders);
    newestFirst.add(0, new Folder(folder));
    List<Finding> warnings = new ArrayList<>(replacements);
    Set<String> replaced = Registry.replacedBy(newestFirst.get(0));
    // Every environment has the standard's own core schemas.
    if (!replaced.isEmpty() && !Packages.isEnvironment(folder)) {
      String more = replaced.size() == 1 ? "" : " and " + (replaced.size() - 1) + " more";
      warnings.add(
          new Finding(
              "", folder + " replaces the core schema " + replaced.iterator().next() + more));
    }
    return new Schemas(List.copyOf(newestFirst), treeSchema, List.copyOf(warnings));
  }

  /**
   * A copy that also checks the root of each tree against the schema in a YAML or JSON file.
   *
   * @throws io.github.asdf4j.AsdfException if the file cannot be read or is not a schema
   */
  public Schemas withTreeSchema(Path file) {
    Schemas copy = new Schemas(folders, SchemaFile.read(file), replacements);
    copy.registry.treeSchema();
    return copy;
  }

  /**
   * Makes the checks of {@link Asdf#validate(Path, ReadOptions)}, and those of {@link
   * #validate(Node)} on the file's tree. A tag that no manifest lists draws a warning, and so does
   * a folder that replaces a core schema.
   */
  public Validation validate(Path path, ReadOptions options) {
    return validate(Location.of(path), options);
  }

  /** Validates the file at a location, as {@link #validate(Path, ReadOptions)} does. */
  public Validation validate(Location file, ReadOptions options) {
    TreeRules rules = new TreeRules(tag -> registry.idsOf(tag).isPresent(), this::validate);
    Validation found = Validator.validate(file, options, rules);
    return new Validation(
        found.problems(),
        Stream.concat(replacements.stream(), found.warnings().stream()).toList(),
        found.unchecked());
  }

  /**
   * Checks each node that has a known tag, and the root against the tree schema if there is one.
   * Unknown tags pass. No array is read and no {@code $ref} of the tree is followed.
   *
   * @return findings in tree order, each at the first pointer that reaches its node. A warning
   *     names a schema that is needed but not loaded
   * @throws io.github.asdf4j.AsdfException if a schema is malformed, or a limit is passed
   */
  public Validation validate(Node tree) {
    return TreeVerdict.of(registry, tree);
  }

  /** The titles that the schemas give to the nodes of a tree. */
  public Map<Node, String> titles(Node tree) {
    return new Titles(registry, tree).all();
  }
}
