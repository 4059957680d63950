package io.github.asdf4j.internal.remote;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.io.Spool;
import io.github.asdf4j.spi.ByteSource;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One version of a file on a server. Every answer must be the range asked for, of that version. */
final class HttpFile {
  private static final int FIRST_BYTES = 32 << 10;
  private static final int COPY_BYTES = 64 << 10;
  private static final Pattern RANGE =
      Pattern.compile("(?i)bytes ([0-9]{1,18})-([0-9]{1,18})/([0-9]{1,18})");

  private record Version(long size, @Nullable String tag, @Nullable String modified) {}

  private final String name;
  private final Requests requests;
  private @Nullable Version version;

  HttpFile(URI url) {
    name = Urls.withoutSecrets(url.toString());
    if (!Urls.isUrl(url.toString())) {
      throw new UnsupportedFeatureException(
          name + ": only http, https and file URLs can be opened");
    } else if (url.getRawAuthority() == null
        || (url.getHost() == null && !url.getRawAuthority().matches("[\\w.-]+(:[0-9]+)?"))) {
      throw new AsdfIoException(name, new IOException("the URL has no valid host"));
    }
    requests = new Requests(url);
  }

  String name() {
    return name;
  }

  ByteSource open() {
    try {
      return requests.get(0, FIRST_BYTES, this::open);
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
  }

  private ByteSource open(HttpURLConnection answer) throws IOException {
    if (answer.getResponseCode() == 416) {
      checkVersion(answer, 0);
      return ByteSource.of(name, ByteBuffer.allocate(0));
    } else if (answer.getResponseCode() == 200) {
      return download(answer);
    }
    Range range = range(answer, 0, FIRST_BYTES);
    ByteBuffer first = ByteBuffer.allocate(range.length);
    copy(answer, 0, first);
    return new RangeCache(name, range.fileSize, first.array(), this::read);
  }

  private ByteSource download(HttpURLConnection answer) throws IOException {
    checkEncoding(answer);
    Spool spool = Spool.of(name, answer.getInputStream());
    try {
      if (spool.size() < answer.getContentLengthLong()) {
        throw new EOFException();
      }
      checkVersion(answer, spool.size());
      return spool;
    } catch (IOException e) {
      spool.close();
      throw e;
    }
  }

  private void read(long offset, ByteBuffer into) {
    int start = into.position();
    try {
      // A server may send less than it was asked for.
      while (into.hasRemaining()) {
        int from = into.position();
        long at = offset + from - start;
        int wanted = into.remaining();
        int count = requests.get(at, wanted, answer -> take(answer, at, into.slice(from, wanted)));
        into.position(from + count);
      }
    } catch (IOException e) {
      throw new AsdfIoException("reading at byte " + offset, e);
    }
  }

  private int take(HttpURLConnection answer, long offset, ByteBuffer into) throws IOException {
    if (answer.getResponseCode() == 416) {
      throw Refusal.changed();
    } else if (answer.getResponseCode() == 200) {
      // Some caches ignore a range now and then.
      checkEncoding(answer);
      checkVersion(answer, answer.getContentLengthLong());
      copy(answer, offset, into);
    } else {
      copy(answer, 0, into.limit(range(answer, offset, into.remaining()).length));
    }
    return into.position();
  }

  private record Range(int length, long fileSize) {}

  private Range range(HttpURLConnection answer, long offset, int wanted) throws Refusal {
    checkEncoding(answer);
    Matcher range = RANGE.matcher(Objects.toString(answer.getHeaderField("Content-Range"), ""));
    if (!range.matches()) {
      throw new Refusal("the server's Content-Range does not give a range and the file's size");
    }
    long length = Long.parseLong(range.group(2)) - offset + 1;
    long size = Long.parseLong(range.group(3));
    checkVersion(answer, size);
    long announced = answer.getContentLengthLong();
    if (Long.parseLong(range.group(1)) != offset
        || length < 1
        || length > Math.min(wanted, size - offset)
        || (announced >= 0 && announced != length)) {
      throw new Refusal("the server sent another range than the one asked for");
    }
    return new Range((int) length, size);
  }

  private static void checkEncoding(HttpURLConnection answer) throws Refusal {
    String encoding = answer.getContentEncoding();
    if (encoding != null && !encoding.isBlank() && !encoding.equalsIgnoreCase("identity")) {
      throw new Refusal("the server sends the file with a Content-Encoding, not as it is");
    }
  }

  /** A negative size is unknown. */
  private synchronized void checkVersion(HttpURLConnection answer, long size) throws Refusal {
    Version seen =
        new Version(size, answer.getHeaderField("ETag"), answer.getHeaderField("Last-Modified"));
    if (version == null) {
      version = seen;
    } else if ((size >= 0 && size != version.size)
        || !Objects.equals(seen.tag, version.tag)
        || !Objects.equals(seen.modified, version.modified)) {
      throw Refusal.changed();
    }
  }

  private static void copy(HttpURLConnection answer, long skipped, ByteBuffer into)
      throws IOException {
    try (InputStream body = answer.getInputStream()) {
      body.skipNBytes(skipped);
      byte[] chunk = new byte[Math.min(COPY_BYTES, into.remaining())];
      while (into.hasRemaining()) {
        int count = body.read(chunk, 0, Math.min(chunk.length, into.remaining()));
        if (count < 0) {
          throw new EOFException();
        }
        into.put(chunk, 0, count);
      }
    }
  }
}
