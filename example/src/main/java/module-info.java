/** A program that uses asdf4j. */
module org.example.halos {
  requires io.github.asdf4j.convert;
  requires io.github.asdf4j.schema;
}
