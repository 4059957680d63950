package io.github.asdf4j.internal.plugin;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.spi.ByteSource;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * Finds an ASDF file inside a file of another format, such as FITS. Found by {@link ServiceLoader},
 * and asked only about files that do not start as ASDF. The caller adds the file to the message of
 * any exception.
 */
public interface Container {
  /** What one file holds. It serves any number of threads. */
  interface Contents {
    /** The ASDF file. The offsets in its block index count from the start of these bytes. */
    ByteSource asdf();

    /**
     * The array that the {@code source} of an ndarray names, with the container's own shape and
     * datatype. Empty if the text does not refer to the container.
     */
    Optional<NdArray> array(String source);
  }

  /** Looks inside a file, which the caller closes. Empty if the file is of another format. */
  Optional<Contents> open(ByteSource file, ReadOptions options);
}
