package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.convert.internal.loss.Losses;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How one output is written.
 *
 * @param codec null for the format's default
 * @param guard whether text that a spreadsheet would run is marked as text
 * @param progress takes the share of the work that is done, on the calling thread
 * @param losses takes what the output cannot keep
 */
public record ExportSettings(
    int threads,
    @Nullable String codec,
    boolean replace,
    boolean guard,
    DoubleConsumer progress,
    Losses losses) {}
