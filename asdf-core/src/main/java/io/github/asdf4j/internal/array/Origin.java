package io.github.asdf4j.internal.array;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Block;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.spi.Pieces;

/**
 * What all views of one array share.
 *
 * @param place the file and pointer, for messages; may be empty
 */
public record Origin(Storage storage, String place, ReadOptions options) {
  /** An origin whose failures name no place. */
  public static Origin of(Pieces pieces, ReadOptions options) {
    return new Origin(() -> pieces, "", options);
  }

  /** Names the array in a failure. */
  AsdfException named(AsdfException failure) {
    return place.isEmpty() ? failure : failure.at(place);
  }

  /** Names the array and its block in a failure of its storage. */
  AsdfException located(AsdfException failure) {
    return named(storage instanceof Block ? failure.at(storage.toString()) : failure);
  }

  public Pieces pieces() {
    try {
      return storage.pieces();
    } catch (AsdfException e) {
      throw located(e);
    }
  }
}
