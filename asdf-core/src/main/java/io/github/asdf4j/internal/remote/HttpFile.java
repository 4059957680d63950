package io.github.asdf4j.internal.remote;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.io.Spool;
import io.github.asdf4j.spi.ByteSource;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One version of a file on a server. Every answer must be the range asked for, of that version. */
final class HttpFile {
  private static final int FIRST_BYTES = 32 << 10;
  private static final int COPY_BYTES = 64 << 10;
  private static final Pattern RANGE =
      Pattern.compile("(?i)bytes ([0-9]{1,18})-([0-9]{1,18})/(?:([0-9]{1,18})|\\*)");
  private static final Pattern NO_RANGE = Pattern.compile("(?i)bytes \\*/([0-9]{1,18})");
  private static final Pattern AWS_CHUNK = Pattern.compile("\\p{XDigit}+(;chunk-signature=|\r\n)");
  private static final int AWS_CHUNK_BYTES = 40;

  private final String name;
  private final Requests requests;
  private boolean awsChunked;

  HttpFile(URI url, @Nullable String token) {
    name = Urls.withoutSecrets(url.toString());
    if (!Urls.isUrl(url.toString())) {
      throw new UnsupportedFeatureException(
          name + ": only http, https and file URLs can be opened, and s3 with asdf-s3");
    } else if (url.getRawAuthority() == null
        || (url.getHost() == null && !url.getRawAuthority().matches("[\\w.-]+(:[0-9]+)?"))) {
      throw new AsdfIoException(name, new IOException("the URL has no valid host"));
    }
    requests = new Requests(url, token);
  }

  String name() {
    return name;
  }

  /** Reads by range if that is safe, and otherwise from one download. */
  ByteSource open() {
    try {
      ByteSource source = requests.get(0, FIRST_BYTES, this::start).finish();
      if (awsChunked && isFramed(source)) {
        source.close();
        throw encoded();
      }
      return source;
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
  }

  /** Asks which version the server has. Empty if it gives no sure sign. */
  Optional<Version> version() {
    try {
      return requests.get(0, 1, answer -> Version.of(answer, fileSize(answer)));
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
  }

  private static long fileSize(HttpURLConnection firstByte) throws IOException {
    return switch (firstByte.getResponseCode()) {
      case 200 -> firstByte.getContentLengthLong();
      case 206 -> range(firstByte, 0, 1).fileSize;
      default -> refusedSize(firstByte);
    };
  }

  /** What is left to do after the first answer, by requests that have their own retries. */
  private interface Opening {
    ByteSource finish() throws IOException;
  }

  private Opening start(HttpURLConnection answer) throws IOException {
    Opening download = () -> requests.getAll(this::download);
    if (answer.getResponseCode() == 416) {
      long size = refusedSize(answer);
      if (size > 0) {
        throw rangeRefused(size);
      }
      return size == 0 ? () -> ByteSource.of(name, ByteBuffer.allocate(0)) : download;
    } else if (answer.getResponseCode() == 200) {
      ByteSource whole = download(answer);
      return () -> whole;
    }
    awsChunked = isAwsChunked(answer);
    Range range = range(answer, 0, FIRST_BYTES);
    Version version = range.fileSize < 0 ? null : Version.of(answer, range.fileSize).orElse(null);
    ByteBuffer first = ByteBuffer.allocate(range.length);
    copy(answer, 0, first);
    if (version == null) {
      return first.position() == range.fileSize
          ? () -> ByteSource.of(name, first.flip())
          : download;
    }
    return () -> {
      fill(version, first.position(), first);
      return new RangeCache(
          name, version.size(), first.array(), (offset, into) -> read(version, offset, into));
    };
  }

  private ByteSource download(HttpURLConnection answer) throws IOException {
    if (answer.getResponseCode() != 200) {
      throw new Refusal("the server does not give the whole file");
    }
    checkEncoding(answer);
    awsChunked = isAwsChunked(answer);
    Spool spool = Spool.of(name, body(answer));
    if (spool.size() < answer.getContentLengthLong()) {
      spool.close();
      throw new EOFException();
    }
    return spool;
  }

  private void read(Version version, long offset, ByteBuffer into) {
    try {
      fill(version, offset, into);
    } catch (IOException e) {
      throw new AsdfIoException("reading at byte " + offset, e);
    }
  }

  /** A server may send less than it was asked for, or break off. */
  private void fill(Version version, long offset, ByteBuffer into) throws IOException {
    int start = into.position();
    while (into.hasRemaining()) {
      int from = into.position();
      long at = offset + from - start;
      int wanted = into.remaining();
      int count =
          requests.get(at, wanted, answer -> take(version, answer, at, into.slice(from, wanted)));
      into.position(from + count);
    }
  }

  private static int take(Version version, HttpURLConnection answer, long offset, ByteBuffer into)
      throws IOException {
    if (answer.getResponseCode() == 416) {
      throw refusedSize(answer) == version.size()
          ? rangeRefused(version.size())
          : Refusal.changed();
    } else if (answer.getResponseCode() == 200) {
      // Some caches ignore a range now and then.
      checkEncoding(answer);
      version.require(answer, answer.getContentLengthLong());
      copy(answer, offset, into);
    } else {
      Range range = range(answer, offset, into.remaining());
      version.require(answer, range.fileSize);
      copy(answer, 0, into.limit(range.length));
    }
    return into.position();
  }

  /** A negative size is unknown. */
  private record Range(int length, long fileSize) {}

  private static Range range(HttpURLConnection answer, long offset, int wanted) throws Refusal {
    checkEncoding(answer);
    Matcher range = RANGE.matcher(Objects.toString(answer.getHeaderField("Content-Range"), ""));
    if (!range.matches()) {
      throw new Refusal("the server's Content-Range does not give a range");
    }
    long length = Long.parseLong(range.group(2)) - offset + 1;
    long size = range.group(3) == null ? -1 : Long.parseLong(range.group(3));
    long announced = answer.getContentLengthLong();
    if (Long.parseLong(range.group(1)) != offset
        || length < 1
        || length > wanted
        || (size >= 0 && length > size - offset)
        || (announced >= 0 && announced != length)) {
      throw new Refusal("the server sent another range than the one asked for");
    }
    return new Range((int) length, size);
  }

  /** The size that an answer of status 416 gives, or -1. */
  private static long refusedSize(HttpURLConnection answer) {
    Matcher size = NO_RANGE.matcher(Objects.toString(answer.getHeaderField("Content-Range"), ""));
    return size.matches() ? Long.parseLong(size.group(1)) : -1;
  }

  private static Refusal rangeRefused(long size) {
    return new Refusal("the server refuses a range of the file's " + size + " bytes (HTTP 416)");
  }

  private static void checkEncoding(HttpURLConnection answer) throws Refusal {
    String encoding = Objects.toString(answer.getContentEncoding(), "");
    if (!encoding.isBlank() && !encoding.equalsIgnoreCase("identity") && !isAwsChunked(answer)) {
      throw encoded();
    }
  }

  /** Some S3 stores repeat this encoding of the upload, whether or not they have undone it. */
  private static boolean isAwsChunked(HttpURLConnection answer) {
    return "aws-chunked".equalsIgnoreCase(answer.getContentEncoding());
  }

  private static boolean isFramed(ByteSource source) {
    ByteBuffer start = source.read(0, (int) Math.min(source.size(), AWS_CHUNK_BYTES));
    return AWS_CHUNK.matcher(StandardCharsets.ISO_8859_1.decode(start)).lookingAt();
  }

  private static Refusal encoded() {
    return new Refusal("the server sends the file with a Content-Encoding, not as it is");
  }

  /** Fills an empty buffer, or keeps what came before the connection broke, if anything did. */
  private static void copy(HttpURLConnection answer, long skipped, ByteBuffer into)
      throws IOException {
    try (InputStream body = body(answer)) {
      body.skipNBytes(skipped);
      byte[] chunk = new byte[Math.min(COPY_BYTES, into.remaining())];
      while (into.hasRemaining()) {
        int count = body.read(chunk, 0, Math.min(chunk.length, into.remaining()));
        if (count < 0) {
          throw new EOFException();
        }
        into.put(chunk, 0, count);
      }
    } catch (IOException e) {
      answer.disconnect();
      if (into.position() == 0) {
        throw e;
      }
    }
  }

  /** A socket does not notice an interrupt. */
  private static InputStream body(HttpURLConnection answer) throws IOException {
    return new FilterInputStream(answer.getInputStream()) {
      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        CancelledException.check();
        return super.read(into, offset, length);
      }
    };
  }
}
