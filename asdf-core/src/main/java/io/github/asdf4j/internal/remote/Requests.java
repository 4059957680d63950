package io.github.asdf4j.internal.remote;

import io.github.asdf4j.CancelledException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Asks for ranges of one URL, with time-outs, redirects and retries. */
final class Requests {
  private static final int ATTEMPTS = 5;
  private static final int REDIRECTS = 10;
  private static final long FIRST_WAIT_MILLIS = 100;
  private static final long LONGEST_WAIT_MILLIS = 10_000;

  /** Reads an answer with status 200, 206 or 416. It is called again after a passing failure. */
  interface Reader<T> {
    T read(HttpURLConnection answer) throws IOException;
  }

  private final URI origin;
  private final @Nullable String authorization;
  private final int timeoutMillis = Math.max(1, Integer.getInteger("asdf.http.timeout", 30_000));
  private volatile URI resolved;

  Requests(URI origin, @Nullable String token) {
    this.origin = origin;
    this.resolved = origin;
    String user = origin.getUserInfo();
    if (user != null) {
      byte[] pair = (user.contains(":") ? user : user + ":").getBytes(StandardCharsets.UTF_8);
      authorization = "Basic " + Base64.getEncoder().encodeToString(pair);
    } else {
      authorization = token == null ? null : "Bearer " + token;
    }
  }

  <T> T get(long offset, int length, Reader<T> reader) throws IOException {
    return ask("bytes=" + offset + "-" + (offset + length - 1), reader);
  }

  <T> T getAll(Reader<T> reader) throws IOException {
    return ask(null, reader);
  }

  private <T> T ask(@Nullable String range, Reader<T> reader) throws IOException {
    for (int attempt = 1; ; attempt++) {
      CancelledException.check();
      // The target of a redirect may have expired, so a second attempt starts over.
      URI start = attempt == 1 ? resolved : origin;
      try {
        return follow(start, range, reader);
      } catch (IOException e) {
        CancelledException.check();
        Refusal refusal = inOurWords(e);
        if (!refusal.passing && start.equals(origin)) {
          throw refusal;
        } else if (attempt == ATTEMPTS) {
          throw new Refusal(refusal.getMessage() + " (tried " + ATTEMPTS + " times)");
        }
        pause(attempt, refusal.waitMillis);
      }
    }
  }

  private <T> T follow(URI start, @Nullable String range, Reader<T> reader) throws IOException {
    URI url = start;
    boolean cookies = false;
    for (int hop = 0; hop <= REDIRECTS; hop++) {
      HttpURLConnection answer = connection(url, range);
      boolean reusable = false;
      try {
        int status = answer.getResponseCode();
        cookies |= answer.getHeaderField("Set-Cookie") != null;
        switch (status) {
          case 200, 206, 416 -> {
            T result = reader.read(answer);
            resolved = url;
            reusable = status == 206;
            return result;
          }
          case 301, 302, 303, 307, 308 ->
              url = redirect(url, Objects.toString(answer.getHeaderField("Location"), ""));
          default -> throw refusal(status, answer);
        }
      } catch (IllegalArgumentException e) {
        throw new Refusal("the address is not valid");
      } finally {
        if (!reusable) {
          answer.disconnect();
        }
      }
    }
    throw new Refusal(
        "the server redirects more than "
            + REDIRECTS
            + " times"
            + (cookies
                ? "; it sets cookies, which are not sent back, so ask it for a direct link"
                : ""));
  }

  private HttpURLConnection connection(URI url, @Nullable String range) throws IOException {
    HttpURLConnection connection =
        (HttpURLConnection) URI.create(url.toASCIIString()).toURL().openConnection();
    connection.setInstanceFollowRedirects(false);
    connection.setUseCaches(false);
    connection.setConnectTimeout(timeoutMillis);
    connection.setReadTimeout(timeoutMillis);
    if (range != null) {
      connection.setRequestProperty("Range", range);
    }
    connection.setRequestProperty("Accept", "*/*");
    connection.setRequestProperty("Accept-Encoding", "identity");
    connection.setRequestProperty("User-Agent", "asdf4j");
    if (authorization != null && originOf(origin).equalsIgnoreCase(originOf(url))) {
      connection.setRequestProperty("Authorization", authorization);
    }
    return connection;
  }

  /** The scheme, host and port (RFC 6454). URI gives no host if that has an underscore. */
  private static String originOf(URI url) {
    String usualPort = url.getScheme().equalsIgnoreCase("https") ? ":443$" : ":80$";
    return url.getScheme()
        + "://"
        + url.getRawAuthority().replaceFirst(".*@", "").replaceFirst(usualPort, "");
  }

  static URI redirect(URI from, String location) throws Refusal {
    if (location.isEmpty()) {
      throw new Refusal("the server redirects, but does not say where");
    }
    URI to;
    try {
      to = Redirects.resolve(from, location);
    } catch (URISyntaxException e) {
      throw new Refusal("the server redirects to a URL that is not valid");
    }
    if (!Urls.isUrl(to.toString()) || to.getRawAuthority() == null) {
      throw new Refusal("the server redirects to something other than an http(s) URL");
    } else if (from.getScheme().equalsIgnoreCase("https")
        && !to.getScheme().equalsIgnoreCase("https")) {
      throw new Refusal("the server redirects from https to http, which is not followed");
    }
    return to;
  }

  private static Refusal refusal(int status, HttpURLConnection answer) {
    String meaning =
        switch (status) {
          case 401, 403 -> "access is denied, or a signed URL has expired";
          case 404, 410 -> "the server has no such file";
          case 408, 429, 500, 502, 503, 504 -> "the server is busy or failing";
          default -> "the server does not give the file";
        };
    boolean passing =
        status == 408 || status == 429 || status == 500 || (status >= 502 && status <= 504);
    return status < 0
        ? new Refusal("the answer is not HTTP")
        : new Refusal(meaning + " (HTTP " + status + ")", passing, askedWait(answer));
  }

  /** Retry-After is seconds, or a date by the server's clock (RFC 9110, 10.2.3). */
  private static long askedWait(HttpURLConnection answer) {
    int seconds = answer.getHeaderFieldInt("Retry-After", -1);
    long now = answer.getHeaderFieldDate("Date", System.currentTimeMillis());
    return seconds >= 0 ? 1000L * seconds : answer.getHeaderFieldDate("Retry-After", now) - now;
  }

  /** The JDK's messages may quote the URL, so neither they nor their exceptions are passed on. */
  private Refusal inOurWords(IOException failure) {
    if (failure instanceof Refusal refusal) {
      return refusal;
    } else if (failure instanceof UnknownHostException) {
      return new Refusal("the host is not known");
    } else if (failure instanceof SSLHandshakeException) {
      return new Refusal("no secure connection: " + failure.getMessage(), true, 0);
    } else if (failure instanceof SocketTimeoutException) {
      return new Refusal("the server was silent for " + timeoutMillis + " ms", true, 0);
    } else if (failure instanceof ConnectException) {
      return new Refusal("the server cannot be reached", true, 0);
    }
    return new Refusal("the connection broke", true, 0);
  }

  private static void pause(int attempt, long asked) {
    long wait = FIRST_WAIT_MILLIS << (attempt - 1);
    wait += ThreadLocalRandom.current().nextLong(wait / 2);
    try {
      Thread.sleep(Math.min(LONGEST_WAIT_MILLIS, Math.max(wait, asked)));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
  }
}
