package io.github.asdf4j.astro.internal.fits;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.io.Spool;
import io.github.asdf4j.internal.text.Faults;
import io.github.asdf4j.spi.ByteSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;

/** The HDUs of an open FITS file, each of which is checked once. It leaves the source open. */
public final class HduList implements AutoCloseable {
  public final String name;
  public final ByteSource bytes;
  final ReadOptions options;
  final Spool spill;

  /** The bytes that the checks hold in memory. */
  final AtomicLong waiting = new AtomicLong();

  private final List<Hdu> all;
  private final boolean hasSpecialRecords;
  private final Map<Hdu, HduStorage> storages = new ConcurrentHashMap<>();

  public HduList(ByteSource file, ReadOptions options) {
    this.options = options;
    name = file.name();
    bytes = file;
    all = Hdu.allOf(file, options);
    hasSpecialRecords = all.get(all.size() - 1).isFollowed(file);
    spill = new Spool(file.name());
  }

  public List<Hdu> all() {
    return all;
  }

  /** A sentence about the blocks after the last HDU, if there are any. */
  public Optional<String> specialRecords() {
    return hasSpecialRecords
        ? Optional.of("the records after the last FITS HDU were left out")
        : Optional.empty();
  }

  /**
   * The values of an HDU after scaling. Nothing is read until they are asked for.
   *
   * @param pointer its place in the tree, or nothing, for the messages of reads
   */
  public NdArray array(Hdu hdu, String pointer) {
    try {
      HduArrays layout = new HduArrays(this, hdu, pointer);
      NdArray array = layout.array();
      if (!layout.variableColumns().isEmpty()) {
        throw new UnsupportedFeatureException(HduTable.refusal(layout.variableColumns().get(0)));
      }
      return array;
    } catch (AsdfException e) {
      throw Faults.at(e, hdu.toString());
    }
  }

  HduStorage storage(Hdu hdu, UnaryOperator<ByteSource> scaling) {
    return storages.computeIfAbsent(hdu, unused -> new HduStorage(hdu, scaling, this));
  }

  /** Checks the sums of any HDU, even one that is no array. */
  public void verify(Hdu hdu) {
    HduStorage known = storages.get(hdu);
    try {
      (known == null ? new HduStorage(hdu, UnaryOperator.identity(), this) : known).verify();
    } catch (AsdfException e) {
      throw Faults.at(e, hdu.toString());
    }
  }

  /** Checks an HDU that is to get new sums, whatever the options say. */
  public void verifyBeforeReplacing(Hdu hdu) {
    try {
      new Checksums(hdu).compareWithAny();
    } catch (AsdfException e) {
      throw Faults.at(Faults.at(e, hdu.toString()), name);
    }
  }

  @Override
  public void close() {
    storages.values().forEach(HduStorage::close);
    spill.close();
  }
}
