package io.github.asdf4j.compression.internal.ncdx;

import io.github.asdf4j.compression.internal.common.Damage;
import io.github.asdf4j.spi.ByteSource;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Where the records of the chunks lie. The index has no CRC, so it is read a page at a time and
 * must rise throughout the page; {@link Records#body} then holds each record to its two entries.
 */
final class ChunkIndex {
  private static final int PAGE_ENTRIES = 1024;
  private static final int MAX_PAGES = 16;

  private final ByteSource payload;
  private final long count;
  private final long recordsStart;
  private final long recordsEnd;
  private final Map<Long, Page> pages = new ConcurrentHashMap<>();

  /** A range of the payload. */
  record Span(long start, long size) {}

  private record Page(long first, ByteBuffer entries) {
    long entry(long chunk) {
      return entries.getLong((int) (chunk - first) * Long.BYTES);
    }
  }

  ChunkIndex(ByteSource payload, long count, long recordsStart) {
    long room = payload.size() - recordsStart;
    if (count > room / (Records.PREFIX_BYTES + Long.BYTES) || (count == 0 && room > 0)) {
      throw Damage.in(
          NcdxCodec.LABEL,
          "the " + room + " bytes after the header cannot be " + count + " chunks");
    }
    this.payload = payload;
    this.count = count;
    this.recordsStart = recordsStart;
    this.recordsEnd = payload.size() - count * Long.BYTES;
    long first = count == 0 ? recordsStart : payload.read(recordsEnd, Long.BYTES).getLong();
    if (first != recordsStart) {
      throw Damage.in(
          NcdxCodec.LABEL,
          "the index puts chunk 0 at " + first + ", but the header ends at " + recordsStart);
    }
  }

  Span record(long chunk) {
    if (pages.size() > MAX_PAGES) {
      pages.clear();
    }
    // Threads that want one page share one read of it, which may be a request to a server.
    Page page = pages.computeIfAbsent(chunk - chunk % PAGE_ENTRIES, this::load);
    long start = page.entry(chunk);
    return new Span(start, (chunk + 1 == count ? recordsEnd : page.entry(chunk + 1)) - start);
  }

  private Page load(long first) {
    int entries = (int) Math.min(PAGE_ENTRIES + 1, count - first);
    Page page =
        new Page(first, payload.read(recordsEnd + first * Long.BYTES, entries * Long.BYTES));
    long earliest = recordsStart + first * Records.PREFIX_BYTES;
    for (long chunk = first; chunk < first + entries; chunk++) {
      long start = page.entry(chunk);
      if (start < earliest || start > recordsEnd - Records.PREFIX_BYTES) {
        throw Damage.in(
            NcdxCodec.LABEL,
            "the index puts chunk " + chunk + " at " + start + ", which is out of order");
      }
      earliest = start + Records.PREFIX_BYTES;
    }
    return page;
  }
}
