package io.github.asdf4j.astro.internal.fits;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.check.Payload;
import io.github.asdf4j.internal.check.RunningCheck;
import io.github.asdf4j.internal.io.PendingChecks;
import io.github.asdf4j.internal.pieces.Check;
import io.github.asdf4j.internal.pieces.ContainerStorage;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The values of an HDU. Its {@code DATASUM} is computed by the reads that take them. */
final class HduStorage implements ContainerStorage {
  private final Hdu hdu;
  private final Pieces values;
  private final @Nullable Check check;

  HduStorage(Hdu hdu, UnaryOperator<ByteSource> scaling, HduList file) {
    this.hdu = hdu;
    Payload stored = new Payload(hdu.data(), file.spill);
    values = Pieces.plain(scaling.apply(stored));
    Checksums sums = new Checksums(hdu);
    check =
        sums.coverData()
            ? new RunningCheck(values, stored, false, sums, file.options, file.waiting)
            : null;
  }

  private HduStorage(Hdu hdu) {
    this.hdu = hdu;
    values = Pieces.plain(hdu.data());
    check = null;
  }

  /** The bytes as they are stored. */
  static HduStorage unchecked(Hdu hdu) {
    return new HduStorage(hdu);
  }

  /** The HDU that an array lies in, if any. */
  static @Nullable Hdu hduOf(NdArray array) {
    return array instanceof StridedArray strided
            && strided.origin().storage() instanceof HduStorage storage
        ? storage.hdu
        : null;
  }

  @Override
  public String place() {
    return hdu.toString();
  }

  @Override
  public boolean hasChecksum() {
    return check != null;
  }

  @Override
  public Pieces pieces() {
    return values;
  }

  @Override
  public @Nullable Check check() {
    return check == null || check.hasPassed() ? null : check;
  }

  /** Lets an output that outlives the file have the verdict that it waits for. */
  void close() {
    try {
      if (check != null && PendingChecks.isAwaited(check)) {
        check.finish();
      }
    } catch (AsdfException e) {
      // The work that awaits the check meets the failure again.
    }
  }
}
