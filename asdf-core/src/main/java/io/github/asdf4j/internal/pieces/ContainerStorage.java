package io.github.asdf4j.internal.pieces;

/** Bytes that lie in the container around an ASDF file. */
public interface ContainerStorage extends Storage {
  /** Where they lie, such as a FITS HDU. */
  String place();

  boolean hasChecksum();
}
