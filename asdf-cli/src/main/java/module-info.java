import org.jspecify.annotations.NullMarked;

/** The command line. It has no API. */
@NullMarked
module io.github.asdf4j.cli {
  requires static org.jspecify;
  requires info.picocli;
  requires io.github.asdf4j.convert;
  requires io.github.asdf4j.schema;
}
