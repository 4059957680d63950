package io.github.asdf4j.internal.remote;

import java.net.HttpURLConnection;
import java.util.Optional;

/**
 * A strong validator. Ranges may be joined only if they share one (RFC 9110, 15.3.7.3).
 *
 * @param field the header field that has the value
 */
record Version(String field, String value, long size) {
  private static final long SECOND = 1000;

  /** Empty if the content could change while the answer's fields stay the same. */
  static Optional<Version> of(HttpURLConnection answer, long size) {
    String tag = answer.getHeaderField("ETag");
    if (tag != null) {
      return tag.isBlank() || tag.startsWith("W/")
          ? Optional.empty()
          : Optional.of(new Version("ETag", tag, size));
    }
    // A file may change again within the second that its date names (8.8.2.2).
    long modified = answer.getHeaderFieldDate("Last-Modified", Long.MAX_VALUE);
    return modified <= answer.getDate() - SECOND
        ? Optional.of(new Version("Last-Modified", answer.getHeaderField("Last-Modified"), size))
        : Optional.empty();
  }

  /** Refuses an answer of another version. A negative size is unknown. */
  void require(HttpURLConnection answer, long seenSize) throws Refusal {
    if ((seenSize >= 0 && seenSize != size) || !value.equals(answer.getHeaderField(field))) {
      throw Refusal.changed();
    }
  }
}
