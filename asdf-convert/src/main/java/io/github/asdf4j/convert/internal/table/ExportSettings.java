package io.github.asdf4j.convert.internal.table;

import io.github.asdf4j.convert.internal.loss.Losses;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * How one output is written.
 *
 * @param codec null for the format's default
 * @param guard whether text that a spreadsheet would run is marked as text
 * @param progress takes the share of the work that is done, on the calling thread
 * @param losses takes what the output cannot keep
 * @param layout of a table in ASDF: {@code astropy}, which null means too, or {@code plain}
 * @param dialect of an ASDF file's blocks; null for the codec's own
 * @param tile of an ASDF file's arrays; empty for none
 */
public record ExportSettings(
    int threads,
    @Nullable String codec,
    boolean replace,
    boolean guard,
    DoubleConsumer progress,
    Losses losses,
    @Nullable String layout,
    @Nullable String dialect,
    List<Long> tile) {
  public ExportSettings {
    if (layout != null && !layout.equals("astropy") && !layout.equals("plain")) {
      throw new IllegalArgumentException("the layout must be astropy or plain, not " + layout);
    }
  }

  /** Settings without the choices that only ASDF has. */
  public ExportSettings(
      int threads,
      @Nullable String codec,
      boolean replace,
      boolean guard,
      DoubleConsumer progress,
      Losses losses) {
    this(threads, codec, replace, guard, progress, losses, null, null, List.of());
  }

  public ExportSettings withAsdf(
      @Nullable String layout, @Nullable String dialect, List<Long> tile) {
    return new ExportSettings(
        threads, codec, replace, guard, progress, losses, layout, dialect, tile);
  }

  ExportSettings withProgress(DoubleConsumer listener) {
    return new ExportSettings(
        threads, codec, replace, guard, listener, losses, layout, dialect, tile);
  }

  /** Refuses a layout, dialect or tile, for an output that has none. */
  public void refuseAsdfChoices() {
    if (layout != null || dialect != null || !tile.isEmpty()) {
      throw new IllegalArgumentException(
          (layout != null ? "a layout" : dialect != null ? "a dialect" : "a tile")
              + " applies only to a table in ASDF");
    }
  }
}
