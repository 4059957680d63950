package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.spi.Location;

/** A kind of file that can be read as a tree. */
public interface InputFormat extends Format {
  Input open(Location location, ReadOptions options);
}
