import org.jspecify.annotations.NullMarked;

/** Reads and writes ASDF files. Start at {@link io.github.asdf4j.Asdf}. */
@NullMarked
module io.github.asdf4j {
  requires static com.fasterxml.jackson.annotation;
  requires static org.jspecify;
  requires org.snakeyaml.engine;

  exports io.github.asdf4j;
  exports io.github.asdf4j.spi;
  exports io.github.asdf4j.internal.check to
      io.github.asdf4j.astro;
  exports io.github.asdf4j.internal.concurrent to
      io.github.asdf4j.cli,
      io.github.asdf4j.astro,
      io.github.asdf4j.compression,
      io.github.asdf4j.convert;
  exports io.github.asdf4j.internal.io to
      io.github.asdf4j.astro,
      io.github.asdf4j.cli,
      io.github.asdf4j.compression,
      io.github.asdf4j.convert;
  exports io.github.asdf4j.internal.array to
      io.github.asdf4j.cli,
      io.github.asdf4j.astro,
      io.github.asdf4j.compression,
      io.github.asdf4j.convert;
  exports io.github.asdf4j.internal.file to
      io.github.asdf4j.astro,
      io.github.asdf4j.cli,
      io.github.asdf4j.compression,
      io.github.asdf4j.convert;
  exports io.github.asdf4j.internal.text to
      io.github.asdf4j.cli,
      io.github.asdf4j.astro,
      io.github.asdf4j.compression,
      io.github.asdf4j.convert;
  exports io.github.asdf4j.internal.time to
      io.github.asdf4j.astro;
  exports io.github.asdf4j.internal.tree to
      io.github.asdf4j.cli,
      io.github.asdf4j.astro,
      io.github.asdf4j.schema,
      io.github.asdf4j.convert,
      io.github.asdf4j.compression;
  exports io.github.asdf4j.internal.write to
      io.github.asdf4j.convert;
  exports io.github.asdf4j.internal.layout to
      io.github.asdf4j.compression,
      io.github.asdf4j.convert;
  exports io.github.asdf4j.internal.pieces to
      io.github.asdf4j.astro,
      io.github.asdf4j.compression,
      io.github.asdf4j.convert;
  exports io.github.asdf4j.internal.plugin to
      io.github.asdf4j.astro,
      io.github.asdf4j.compression,
      io.github.asdf4j.convert;
  exports io.github.asdf4j.internal.remote to
      io.github.asdf4j.cli;
  exports io.github.asdf4j.internal.validate to
      io.github.asdf4j.astro,
      io.github.asdf4j.cli,
      io.github.asdf4j.schema;

  uses io.github.asdf4j.internal.plugin.ArrayTag;
  uses io.github.asdf4j.spi.BlockCodec;
  uses io.github.asdf4j.spi.Location.Scheme;
  uses io.github.asdf4j.internal.plugin.Container;
}
