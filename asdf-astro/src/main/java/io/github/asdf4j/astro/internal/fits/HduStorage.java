package io.github.asdf4j.astro.internal.fits;

import io.github.asdf4j.internal.pieces.ContainerStorage;
import io.github.asdf4j.spi.Pieces;

/** The scaled values of an HDU. If it is {@code checked}, the first read checks its sums. */
record HduStorage(Hdu hdu, Pieces values, boolean checked) implements ContainerStorage {
  @Override
  public String place() {
    return hdu.toString();
  }

  @Override
  public boolean hasChecksum() {
    return hdu.checksums().coverData();
  }

  @Override
  public Pieces pieces() {
    if (checked) {
      verify();
    }
    return values;
  }

  @Override
  public long decodedSize() {
    return values.grid().size();
  }

  @Override
  public void verify() {
    hdu.checksums().verify();
  }
}
