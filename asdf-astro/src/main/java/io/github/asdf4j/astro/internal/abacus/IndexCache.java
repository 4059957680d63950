package io.github.asdf4j.astro.internal.abacus;

import io.github.asdf4j.internal.io.PendingChecks;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** The index blocks that were used last, which columns that are read side by side share. */
final class IndexCache {
  private static final int KEPT = 6;

  private record Key(Part owner, int block) {}

  private final Map<Key, HaloIndex> kept = new LinkedHashMap<>(16, 0.75f, true);

  HaloIndex get(Part owner, int block, Supplier<HaloIndex> reader) {
    Key key = new Key(owner, block);
    synchronized (kept) {
      HaloIndex known = kept.get(key);
      if (known != null) {
        return known;
      }
    }
    // The index outlives the read that asks for it, so its checks cannot wait.
    HaloIndex index = PendingChecks.apart(reader);
    synchronized (kept) {
      kept.put(key, index);
      if (kept.size() > KEPT) {
        kept.remove(kept.keySet().iterator().next());
      }
    }
    return index;
  }
}
