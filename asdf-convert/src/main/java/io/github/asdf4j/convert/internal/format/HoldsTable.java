package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.convert.internal.table.TableFormat;

/** An output that can hold one table. */
public interface HoldsTable extends OutputFormat {
  TableFormat table();
}
