package io.github.asdf4j.astro.internal.fits;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.plugin.Container;
import io.github.asdf4j.spi.ByteSource;
import java.util.List;
import java.util.Optional;

/** Finds the ASDF extension of a FITS file, as in JWST's products, and its {@code fits:} arrays. */
public final class FitsContainer implements Container {
  private static final String SCHEME = "fits:";

  @Override
  public Optional<Contents> open(ByteSource file, ReadOptions options) {
    if (!Hdu.isFits(file)) {
      return Optional.empty();
    }
    List<Hdu> hdus = Hdu.allOf(file, options);
    for (Hdu hdu : hdus) {
      if (hdu.holdsAsdf()) {
        return Optional.of(new Extensions(hdu.data(), hdus, options));
      }
    }
    throw new UnsupportedFeatureException(
        "this FITS file has no ASDF extension; convert can import its images");
  }

  private record Extensions(ByteSource asdf, List<Hdu> hdus, ReadOptions options)
      implements Contents {
    @Override
    public Optional<NdArray> array(String source) {
      if (!source.startsWith(SCHEME)) {
        return Optional.empty();
      }
      String wanted = source.substring(SCHEME.length());
      for (Hdu hdu : hdus) {
        if (wanted.equalsIgnoreCase(hdu.name() + "," + hdu.version())
            || wanted.equals(Integer.toString(hdu.number()))) {
          return Optional.of(hdu.array(options));
        }
      }
      throw new DamagedFileException("the FITS file has no extension for the source " + source);
    }
  }
}
