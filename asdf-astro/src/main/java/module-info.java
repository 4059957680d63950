import org.jspecify.annotations.NullMarked;

/** Tables, and the data products of AbacusSummit. */
@NullMarked
module io.github.asdf4j.astro {
  requires static org.jspecify;
  requires transitive io.github.asdf4j;

  exports io.github.asdf4j.astro;
  exports io.github.asdf4j.astro.internal.wcs to
      io.github.asdf4j.convert;
}
