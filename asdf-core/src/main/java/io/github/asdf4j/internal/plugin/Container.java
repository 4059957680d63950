package io.github.asdf4j.internal.plugin;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.spi.ByteSource;
import java.util.List;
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

    /** Checks the container's checksum of those bytes, if it has one. */
    void verifyAsdf();

    /**
     * The tree with what the container says in its place. Called while the file opens, so it must
     * follow no reference.
     */
    Node tree(Node stored);

    /**
     * The array that the {@code source} of an ndarray names, with the container's own shape and
     * datatype. Empty if the text does not refer to the container.
     *
     * @param pointer where the ndarray is, for the messages of reads
     */
    Optional<NdArray> array(String source, String pointer);

    /** A check of the checksums of each part of the container, named by the tree or not. */
    List<Runnable> checks();

    /** What is odd about the container, but is no damage. */
    List<String> warnings();

    /** Frees what the reads needed. The file stays open until this returns. */
    void close();
  }

  /** Looks inside a file, which the caller closes. Empty if the file is of another format. */
  Optional<Contents> open(ByteSource file, ReadOptions options);
}
