package io.github.asdf4j.convert.internal.table;

import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The content of an {@link io.github.asdf4j.convert.Export}.
 *
 * @param codec null for the format's default
 * @param progress takes the share of the work that is done, on the calling thread
 */
public record ExportSettings(
    int threads, @Nullable String codec, boolean replace, DoubleConsumer progress) {
  public static ExportSettings defaults() {
    return new ExportSettings(Runtime.getRuntime().availableProcessors(), null, true, share -> {});
  }
}
