package io.github.asdf4j.convert.internal.fits;

import io.github.asdf4j.astro.Column;
import io.github.asdf4j.convert.internal.table.Cells;
import java.nio.ByteBuffer;

/** Booleans. A missing one is a zero byte, which astropy reads as false. */
final class LogicalField extends FitsField {
  LogicalField(Column column) {
    super(column);
  }

  @Override
  char code() {
    return 'L';
  }

  @Override
  int size() {
    return 1;
  }

  @Override
  boolean needsMaskColumn() {
    return Cells.anyMissing(column);
  }

  @Override
  void put(Cells cells, int element, ByteBuffer rows, int at) {
    if (!cells.isMissing(element)) {
      rows.put(at, (byte) (cells.values().get(element) != 0 ? 'T' : 'F'));
    }
  }
}
