package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.spi.Pieces;

/** Pieces that are worked out from other arrays, and cost only the range that is asked for. */
public interface ComputedPieces extends Pieces {}
