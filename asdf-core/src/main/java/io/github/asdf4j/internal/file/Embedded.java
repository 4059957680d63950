package io.github.asdf4j.internal.file;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.io.SourceView;
import io.github.asdf4j.internal.plugin.Container;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.ServiceLoader;

/** The bytes of an ASDF file that lies inside a container. Closing them closes the container. */
public final class Embedded implements SourceView {
  private static final String ASDF_START = "#ASDF";

  private final ByteSource whole;
  private final Container.Contents contents;
  private final ByteSource asdf;

  private Embedded(ByteSource whole, Container.Contents contents, ByteSource asdf) {
    this.whole = whole;
    this.contents = contents;
    this.asdf = asdf;
  }

  /** The ASDF file inside a source, or the source itself if it is no container. */
  public static ByteSource within(ByteSource source, ReadOptions options) {
    if (source instanceof Embedded
        || source.size() < ASDF_START.length()
        || StandardCharsets.US_ASCII
            .encode(ASDF_START)
            .equals(source.read(0, ASDF_START.length()))) {
      return source;
    }
    for (Container container :
        ServiceLoader.load(Container.class, Container.class.getClassLoader())) {
      Optional<Container.Contents> contents = container.open(source, options);
      if (contents.isPresent()) {
        if (options.verify()) {
          contents.get().verifyAsdf();
        }
        return new Embedded(source, contents.get(), contents.get().asdf());
      }
    }
    return source;
  }

  /** Other bytes that take the place of an ASDF file, in its container if it has one. */
  public static ByteSource replacing(ByteSource original, ByteSource bytes) {
    return original instanceof Embedded inside
        ? new Embedded(bytes, inside.contents, bytes)
        : bytes;
  }

  /** What lies around an ASDF file's bytes, if they are in a container. */
  public static Optional<Container.Contents> around(ByteSource source) {
    return source instanceof Embedded inside ? Optional.of(inside.contents) : Optional.empty();
  }

  @Override
  public ByteSource viewed() {
    return asdf;
  }

  @Override
  public String name() {
    return whole.name();
  }

  @Override
  public long size() {
    return asdf.size();
  }

  @Override
  public void read(long offset, ByteBuffer into) {
    asdf.read(offset, into);
  }

  @Override
  public void close() {
    try (whole) {
      contents.close();
    }
  }
}
