package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.CancelledException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What RFC 9110 lets a server do, and what reading from one costs. */
class HttpRulesTest {
  private static final int SMALL = 1_600_000;
  private static final ReadOptions UNCHECKED = ReadOptions.defaults().withVerify(false);

  @TempDir Path folder;
  private FileServer server;
  private byte[] values;

  @BeforeEach
  void start() throws IOException {
    server = new FileServer();
    values = serve(SMALL, 1);
  }

  @AfterEach
  void stop() {
    server.close();
  }

  /** Serves an uncompressed array, with another after it. */
  private byte[] serve(int size, int seed) throws IOException {
    byte[] bytes = new byte[size];
    new Random(seed).nextBytes(bytes);
    Path path = Files.createTempFile(folder, "served", ".asdf");
    Map<String, NdArray> tree = Map.of("a", NdArray.of(bytes), "b", NdArray.of(new byte[SMALL]));
    Asdf.write(Node.of(new TreeMap<>(tree)), path, WriteOptions.defaults().withCodec("none"));
    server.serve(ByteSource.of(path));
    return bytes;
  }

  private AsdfFile open(ReadOptions options) {
    return Asdf.open(URI.create(server.url("file.asdf")), options);
  }

  private static byte[] read(AsdfFile file) {
    return file.tree().at("/a").asArray().readBytes();
  }

  private void assertReads() {
    try (AsdfFile file = open(UNCHECKED)) {
      assertArrayEquals(values, read(file));
    }
  }

  private void assertRefused(String cause) {
    String message = assertThrows(AsdfIoException.class, this::assertReads).getMessage();
    assertTrue(message.contains(cause), message);
  }

  private static String date(Instant time) {
    return DateTimeFormatter.RFC_1123_DATE_TIME.format(time.atOffset(ZoneOffset.UTC));
  }

  @ParameterizedTest
  @CsvSource({"'W/\"1\"',-1000", ",1000", ","})
  void withoutAStrongValidatorTheFileIsOneDownload(String tag, Integer seconds) throws IOException {
    server.tag = tag;
    server.modified = seconds == null ? null : date(Instant.now().plusSeconds(seconds));
    try (AsdfFile file = open(UNCHECKED)) {
      serve(SMALL, 2);
      assertArrayEquals(values, read(file));
    }
  }

  @Test
  void theDateCountsOnlyWithoutATag() {
    try (AsdfFile file = open(UNCHECKED)) {
      server.modified = "Mon, 01 Jan 2024 00:00:01 GMT";
      assertArrayEquals(values, read(file));
    }
    server.tag = null;
    try (AsdfFile file = open(UNCHECKED)) {
      server.modified = "Mon, 01 Jan 2024 00:00:02 GMT";
      String message = assertThrows(AsdfIoException.class, () -> read(file)).getMessage();
      assertTrue(message.contains("has changed"), message);
    }
  }

  @Test
  void retryAfterMayBeADate() {
    // Later than all the pauses of a client that ignores it.
    Instant ready = Instant.ofEpochSecond(Instant.now().getEpochSecond() + 4);
    server.interceptor =
        (request, exchange) -> {
          exchange.getResponseHeaders().set("Retry-After", date(ready));
          return Instant.now().isBefore(ready) && FileServer.status(exchange, 503);
        };
    assertReads();
  }

  @Test
  void aRangeOfAnUnknownSizeLeadsToADownload() {
    server.tellsSize = false;
    assertReads();
    assertEquals(2, server.requests.get());
  }

  @Test
  void aRefusedRangeIsNoEmptyFile() {
    server.interceptor =
        (request, exchange) -> {
          exchange.getResponseHeaders().set("Content-Range", "bytes */1600000");
          return FileServer.status(exchange, 416);
        };
    assertRefused("1600000 bytes (HTTP 416)");
  }

  @ParameterizedTest
  @ValueSource(ints = {20_000, 200_000})
  void aBrokenTransferGoesOnWhereItStopped(int bytes) {
    server.breaksAfter = bytes;
    assertReads();
    assertTrue(server.sent.get() < SMALL + 100_000, server.sent + " bytes");
  }

  @Test
  void awsChunkedIsAcceptedUnlessTheFramingIsThere() {
    server.interceptor =
        (request, exchange) -> {
          exchange.getResponseHeaders().set("Content-Encoding", "aws-chunked");
          return false;
        };
    assertReads();
    byte[] framed = "c\r\n#ASDF 1.0.0\n\r\n0\r\n".getBytes(StandardCharsets.US_ASCII);
    server.serve(ByteSource.of("framed", ByteBuffer.wrap(framed)));
    assertRefused("Content-Encoding");
  }

  @Test
  void aLoopThatWantsCookiesIsExplained() {
    server.interceptor =
        (request, exchange) -> {
          exchange.getResponseHeaders().set("Set-Cookie", "a=b");
          return FileServer.redirect(exchange, "again");
        };
    assertRefused("cookies");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anInterruptCancelsOneRead(boolean busy) {
    Thread reader = Thread.currentThread();
    try (AsdfFile file = open(UNCHECKED.withThreads(1))) {
      file.blocks();
      server.interceptor =
          (request, exchange) -> {
            reader.interrupt();
            return busy && FileServer.status(exchange, 503);
          };
      assertThrows(CancelledException.class, () -> read(file));
      assertTrue(Thread.interrupted());
      server.interceptor = (request, exchange) -> false;
      assertArrayEquals(values, read(file));
    }
  }

  @ParameterizedTest
  @CsvSource({"false,1,30", "false,4,70", "true,1,30", "true,4,70"})
  void aLargeArrayIsFetchedOnceInFewRequests(boolean verify, int threads, int most)
      throws IOException {
    values = serve(64 << 20, 1);
    try (AsdfFile file = open(ReadOptions.defaults().withVerify(verify).withThreads(threads))) {
      assertArrayEquals(values, read(file));
    }
    assertCost(most);
  }

  @Test
  void aCheckedSliceFetchesItsBlockOnce() throws IOException {
    values = serve(64 << 20, 1);
    try (AsdfFile file = open(ReadOptions.defaults().withVerify(true).withThreads(1))) {
      NdArray slice = file.tree().at("/a").asArray().slice("5000000:5000100");
      assertArrayEquals(Arrays.copyOfRange(values, 5_000_000, 5_000_100), slice.readBytes());
    }
    assertCost(30);
  }

  private void assertCost(int requests) {
    String cost = server.sent + " bytes in " + server.requests + " requests";
    assertTrue(server.requests.get() <= requests, cost);
    assertTrue(server.sent.get() < values.length + 100_000, cost);
  }
}
