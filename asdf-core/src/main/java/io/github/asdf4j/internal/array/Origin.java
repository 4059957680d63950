package io.github.asdf4j.internal.array;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.Block;
import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.Remedy;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.pieces.Check;
import io.github.asdf4j.internal.pieces.ContainerStorage;
import io.github.asdf4j.internal.pieces.PieceCache;
import io.github.asdf4j.internal.pieces.Shuffled;
import io.github.asdf4j.internal.pieces.Storage;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.Pieces;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What all views of one array share.
 *
 * @param file the name of the file, for failures; it may be empty, as may the next two
 * @param pointer where the array is in the file's tree
 * @param part any further place, such as an external file or a column
 */
public record Origin(
    Storage storage, String file, String pointer, String part, ReadOptions options) {
  public Origin(Storage storage, String file, ReadOptions options) {
    this(storage, file, "", "", options);
  }

  /** An origin whose failures name no place. */
  public static Origin of(Pieces pieces, ReadOptions options) {
    return new Origin(() -> pieces, "", options);
  }

  /** The width that the data was shuffled by, or 0. */
  public int typeSize() {
    return pieces() instanceof Shuffled shuffled ? shuffled.typeSize() : 0;
  }

  /** Names the array in a failure. */
  public AsdfException named(AsdfException failure) {
    return Faults.at(Faults.at(failure, part), file, pointer);
  }

  /** Names the array and its block in a failure of its storage, and the way round damage. */
  AsdfException located(AsdfException failure) {
    AsdfException named =
        named(storage instanceof Block ? Faults.at(failure, storage.toString()) : failure);
    boolean inFile = storage instanceof Block || storage instanceof ContainerStorage;
    return named instanceof DamagedFileException && inFile && verifies()
        ? Faults.with(named, Remedy.SKIP_CHECKS)
        : named;
  }

  private boolean verifies() {
    return PendingChecks.verifies(options.verify());
  }

  /** The check that a read from here must pass, if there is one left. */
  public @Nullable Check check() {
    try {
      return verifies() ? storage.check() : null;
    } catch (AsdfException e) {
      throw located(e);
    }
  }

  /**
   * Runs a read, whose values must not be seen before the {@link PendingChecks} have passed.
   *
   * @param whole whether it takes all the bytes
   * @param packed whether it takes every byte from its first to its last
   */
  void read(boolean whole, boolean packed, Consumer<Pieces> decoding) {
    Consumer<Pieces> read =
        pieces -> {
          Pieces cached = PieceCache.over(storage.pieces(), pieces, packed);
          decoding.accept(cached != null ? cached : whole ? pieces : storage.forSlices(pieces));
        };
    Check check = check();
    if (check == null) {
      locating(() -> read.accept(storage.pieces()));
      return;
    }
    locating(() -> read.accept(check.pieces(whole || PendingChecks.inPass())));
    if (whole) {
      locating(check::finish);
    } else {
      PendingChecks.require(check, () -> locating(check::finish));
    }
  }

  void locating(Runnable work) {
    try {
      work.run();
    } catch (AsdfException e) {
      throw located(e);
    }
  }

  public Pieces pieces() {
    try {
      return storage.pieces();
    } catch (AsdfException e) {
      throw located(e);
    }
  }
}
