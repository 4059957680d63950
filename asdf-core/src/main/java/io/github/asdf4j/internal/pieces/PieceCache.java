package io.github.asdf4j.internal.pieces;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.internal.io.SourceStream;
import io.github.asdf4j.internal.io.Spool;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import io.github.asdf4j.spi.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Lets many views be decoded together, round after round, with each stored piece decoded once. The
 * fields of a record share a piece within a round, and a piece that reaches beyond one is kept for
 * the next. What does not fit in memory waits in a temporary file.
 */
public final class PieceCache implements AutoCloseable {
  private static final long BUDGET = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 4);
  private static final int MAX_IDLE_ROUNDS = 256;
  private static final long SPILL_BYTES = 256 << 20;
  private static final ThreadLocal<@Nullable Use> CURRENT = new ThreadLocal<>();

  /** A thread's use of a cache. A read is nested if it serves the decoding of another array. */
  private record Use(PieceCache cache, boolean nested) {}

  private record Key(Pieces pieces, long piece, long start) {}

  private static final class Entry {
    @Nullable ByteBuffer bytes;
    @Nullable ByteSource spilled;
    @Nullable Spool spill;
    long heldBytes;
    long round;
    volatile boolean readToEnd;
  }

  private final Map<Key, Entry> entries = new HashMap<>();
  private final Map<Pieces, Long> lastRounds = new HashMap<>();
  private final Set<Spool> spills = new HashSet<>();
  private final SpareBuffers spare = new SpareBuffers();
  private @Nullable Spool spill;
  private long spilledBytes;
  private long heldBytes;
  private long round;

  /** Runs reads through this cache. Many threads may, at once. */
  public void during(Runnable reads) {
    within(new Use(this, false), reads);
  }

  /** Whether reads on this thread go through a cache. */
  public static boolean isInUse() {
    return CURRENT.get() != null;
  }

  /** Runs reads that no other will follow, and that must not fill a cache. */
  public static void apart(Runnable reads) {
    within(null, reads);
  }

  private static void within(@Nullable Use use, Runnable work) {
    Use before = CURRENT.get();
    CURRENT.set(use);
    try {
      work.run();
    } finally {
      CURRENT.set(before);
    }
  }

  /**
   * The pieces for a read on this thread; null if it uses no cache.
   *
   * @param stored the pieces as their storage has them
   * @param read the same, as they are to be decoded
   * @param packed whether the read takes every byte from its first to its last
   */
  public static @Nullable Pieces over(Pieces stored, Pieces read, boolean packed) {
    Use use = CURRENT.get();
    if (use == null) {
      return null;
    }
    boolean costsOnlyItsRange = stored instanceof PlainPieces || stored instanceof ProducedPieces;
    boolean cached =
        !(stored instanceof ComputedPieces)
            && !(costsOnlyItsRange && packed)
            && !(stored instanceof PlainPieces plain && plain.isInMemory());
    return use.cache.new View(stored, read, cached, packed && !use.nested);
  }

  /** Drops what the next round, which reads further on, will not need. No read may be under way. */
  public synchronized void endRound() {
    entries
        .entrySet()
        .removeIf(
            kept -> {
              Entry entry = kept.getValue();
              boolean done =
                  entry.readToEnd
                      || entry.round < lastRounds.getOrDefault(kept.getKey().pieces, 0L)
                      || entry.round < round - MAX_IDLE_ROUNDS;
              if (done && entry.bytes != null) {
                spare.give(entry.bytes);
              }
              return done;
            });
    lastRounds.clear();
    heldBytes = 0;
    Set<Spool> unused = new HashSet<>(spills);
    unused.remove(spill);
    for (Entry entry : entries.values()) {
      heldBytes += entry.heldBytes;
      unused.remove(entry.spill);
    }
    unused.forEach(Spool::close);
    spills.removeAll(unused);
    round++;
  }

  /** Drops everything. The cache can be used again. */
  @Override
  public synchronized void close() {
    entries.clear();
    spill = null;
    endRound();
  }

  private synchronized @Nullable Entry entry(Key key, boolean create) {
    lastRounds.put(key.pieces, round);
    Entry entry = create ? entries.computeIfAbsent(key, absent -> new Entry()) : entries.get(key);
    if (entry != null) {
      entry.round = round;
    }
    return entry;
  }

  /** Finds room for an entry: returns null for memory, or else where to spill it. */
  private synchronized @Nullable Spool place(Entry entry, long size) {
    if (heldBytes + size <= BUDGET || !Spool.hasRoom(size)) {
      entry.heldBytes = size;
      heldBytes += size;
      return null;
    }
    // A file only grows, so a new one is begun now and then, and the old one goes with its pieces.
    if (spill == null || spilledBytes > SPILL_BYTES) {
      spill = new Spool("decoded pieces");
      spills.add(spill);
      spilledBytes = 0;
    }
    spilledBytes += size;
    entry.spill = spill;
    return spill;
  }

  private final class View extends PiecesView {
    private final Pieces stored;
    private final boolean cached;
    private final boolean sharesNothing;

    View(Pieces stored, Pieces read, boolean cached, boolean sharesNothing) {
      super(read);
      this.stored = stored;
      this.cached = cached;
      this.sharesNothing = sharesNothing;
    }

    @Override
    public void decode(long piece, long from, long to, Scratch scratch, Sink sink) {
      within(
          new Use(PieceCache.this, true),
          () -> {
            if (!cached) {
              inner.decode(piece, from, to, scratch, sink);
              return;
            }
            for (long at = from; at < to; ) {
              at = serve(piece, at, to, scratch, sink);
            }
          });
    }

    /** Gives the sink what one entry has from {@code from} on, and returns where that ends. */
    private long serve(long piece, long from, long to, Scratch scratch, Sink sink) {
      long size = sizeOf(grid(), piece);
      long start = 0;
      long end = size;
      if (stored instanceof SequentialPieces stream) {
        start = stream.windowStart(from);
        end = stream.windowEnd(start);
      } else if (stored instanceof ProducedPieces produced) {
        start = from - from % produced.runBytes();
        end = Math.min(size, start + produced.runBytes());
      }
      boolean takenWhole = sharesNothing && from == 0 && to == size;
      Entry entry = entry(new Key(stored, piece, start), !takenWhole);
      if (entry == null) {
        inner.decode(piece, from, to, scratch, sink);
        return to;
      }
      fill(entry, piece, start, end, scratch);
      long stop = Math.min(to, end);
      long base = start;
      if (entry.bytes != null) {
        sink.accept(from, entry.bytes.slice((int) (from - start), (int) (stop - from)));
      } else if (entry.spilled != null) {
        new PlainPieces(entry.spilled)
            .decode(0, from - base, stop - base, scratch, (at, run) -> sink.accept(base + at, run));
      }
      if (stop == end) {
        entry.readToEnd = true;
      }
      return stop;
    }

    private void fill(Entry entry, long piece, long start, long end, Scratch scratch) {
      synchronized (entry) {
        if (entry.bytes == null && entry.spilled == null) {
          ByteBuffer bytes = load(piece, start, spare.take(end - start), scratch);
          Spool file = place(entry, end - start);
          try {
            entry.spilled =
                file == null
                    ? null
                    : file.copy(new SourceStream(ByteSource.of("a piece", bytes)), end - start);
          } catch (IOException e) {
            throw new AsdfIoException("a temporary file", e);
          }
          entry.bytes = file == null ? bytes : null;
        }
      }
    }
  }
}
