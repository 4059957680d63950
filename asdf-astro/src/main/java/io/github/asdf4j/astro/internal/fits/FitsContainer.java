package io.github.asdf4j.astro.internal.fits;

import io.github.asdf4j.DamagedFileException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.plugin.Container;
import io.github.asdf4j.spi.ByteSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds the ASDF extension of a FITS file, as in JWST's products, and its {@code fits:} arrays. */
public final class FitsContainer implements Container {
  @Override
  public Optional<Contents> open(ByteSource file, ReadOptions options) {
    if (!Hdu.isFits(file)) {
      return Optional.empty();
    }
    List<Hdu> hdus = Hdu.allOf(file, options);
    for (Hdu hdu : hdus) {
      if (hdu.holdsAsdf()) {
        return Optional.of(new Extensions(hdu, hdus, options));
      }
    }
    throw new UnsupportedFeatureException(
        "this FITS file has no ASDF extension; convert can import its images");
  }

  private static final class Extensions implements Contents {
    private final Hdu asdf;
    private final List<Hdu> hdus;
    private final ReadOptions options;
    private final Map<String, Hdu> bySource = new HashMap<>();
    private final List<String> ignored = new ArrayList<>();

    Extensions(Hdu asdf, List<Hdu> hdus, ReadOptions options) {
      this.asdf = asdf;
      this.hdus = hdus;
      this.options = options;
      hdus.forEach(hdu -> hdu.sources().forEach(source -> bySource.putIfAbsent(source, hdu)));
    }

    @Override
    public ByteSource asdf() {
      return asdf.data();
    }

    @Override
    public void verifyAsdf() {
      asdf.verify();
    }

    @Override
    public Node tree(Node stored) {
      return JwstTree.of(stored, hdus, options, ignored::add);
    }

    @Override
    public Optional<NdArray> array(String source, String place) {
      if (!source.startsWith("fits:")) {
        return Optional.empty();
      }
      Hdu hdu = bySource.get(source.toUpperCase(Locale.ROOT));
      if (hdu == null) {
        throw new DamagedFileException("the FITS file has no extension for the source " + source);
      }
      return Optional.of(hdu.array(place, options));
    }

    @Override
    public List<Runnable> checks() {
      return hdus.stream().<Runnable>map(hdu -> hdu::verify).toList();
    }

    @Override
    public List<String> warnings() {
      List<String> warnings = new ArrayList<>(ignored);
      for (Hdu hdu : hdus) {
        if (hdu.checksums().headerHasChanged()) {
          warnings.add(hdu + ": the header has changed since its CHECKSUM was written");
        }
      }
      return warnings;
    }
  }
}
