package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.spi.Pieces;

/** Bytes that lie in the container around an ASDF file, at a place such as a FITS HDU. */
public record ContainerStorage(String place, Pieces pieces) implements Storage {}
