package io.github.asdf4j.internal.write;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** The content of {@link WriteOptions}, which changes only fresh copies. */
public final class WriteSettings {
  public final Map<String, String> codecs = new LinkedHashMap<>();
  public final Map<String, ArrayStorage> storages = new LinkedHashMap<>();
  public @Nullable String dialect;
  public long[] tile = {};
  public String standard = "1.6.0";
  public boolean checksums = true;
  public boolean verify = true;
  public boolean replace = true;
  public DoubleConsumer progress = share -> {};

  /** The threads and limits for work on pieces. */
  public ReadOptions pieces = ReadOptions.defaults();

  public WriteSettings copy() {
    WriteSettings copy = new WriteSettings();
    copy.codecs.putAll(codecs);
    copy.storages.putAll(storages);
    copy.dialect = dialect;
    copy.tile = tile;
    copy.standard = standard;
    copy.checksums = checksums;
    copy.verify = verify;
    copy.replace = replace;
    copy.progress = progress;
    copy.pieces = pieces;
    return copy;
  }
}
