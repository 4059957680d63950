import org.jspecify.annotations.NullMarked;

/** Validates trees. Start at {@link io.github.asdf4j.schema.Schemas}. */
@NullMarked
module io.github.asdf4j.schema {
  requires static org.jspecify;
  requires transitive io.github.asdf4j;

  exports io.github.asdf4j.schema;
}
