package io.github.asdf4j.cli;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Serves one source on loopback under any name, counts what it sends, and misbehaves on demand. */
public final class FileServer implements AutoCloseable {
  interface Interceptor {
    /** Returns whether it has answered. Requests count from 1. */
    boolean answer(int request, HttpExchange exchange) throws IOException;
  }

  final AtomicLong sent = new AtomicLong();
  final AtomicInteger requests = new AtomicInteger();
  final AtomicInteger drops = new AtomicInteger();
  volatile ByteSource content;
  volatile boolean ranges = true;
  volatile int longestRange = Integer.MAX_VALUE;
  volatile int breaksAfter = Integer.MAX_VALUE;
  volatile boolean tellsSize = true;
  volatile int shift;
  volatile String tag = "\"1\"";
  volatile String modified = "Mon, 01 Jan 2024 00:00:00 GMT";
  volatile Interceptor interceptor = (request, exchange) -> false;

  private final HttpServer server;
  private final ExecutorService threads = Executors.newCachedThreadPool();

  public FileServer() throws IOException {
    System.setProperty("sun.net.httpserver.nodelay", "true");
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    server = HttpServer.create(new InetSocketAddress(loopback, 0), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public String url(String name) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + name;
  }

  public void serve(ByteSource source) {
    if (content != null) {
      content.close();
    }
    content = source;
    sent.set(0);
    requests.set(0);
  }

  double fraction() {
    return (double) sent.get() / content.size();
  }

  static boolean status(HttpExchange exchange, int status) throws IOException {
    exchange.sendResponseHeaders(status, -1);
    return true;
  }

  static boolean redirect(HttpExchange exchange, String location) throws IOException {
    exchange.getResponseHeaders().set("Location", location);
    return status(exchange, 302);
  }

  private void handle(HttpExchange exchange) throws IOException {
    if (!interceptor.answer(requests.incrementAndGet(), exchange)) {
      send(exchange);
    }
    exchange.close();
  }

  private void send(HttpExchange exchange) throws IOException {
    long start = 0;
    long end = content.size();
    String asked = ranges ? exchange.getRequestHeaders().getFirst("Range") : null;
    if (asked != null) {
      String[] range = asked.split("[=-]", -1);
      start = Long.parseLong(range[1]) + shift;
      end = Math.min(Math.min(end, start + longestRange), Long.parseLong(range[2]) + 1);
      if (start >= end) {
        status(exchange, 416);
        return;
      }
      exchange
          .getResponseHeaders()
          .set(
              "Content-Range",
              "bytes " + start + "-" + (end - 1) + "/" + (tellsSize ? content.size() : "*"));
    }
    if (tag != null) {
      exchange.getResponseHeaders().set("ETag", tag);
    }
    if (modified != null) {
      exchange.getResponseHeaders().set("Last-Modified", modified);
    }
    exchange.sendResponseHeaders(asked != null ? 206 : 200, end - start);
    boolean drop = drops.getAndUpdate(left -> Math.max(0, left - 1)) > 0;
    int length = (int) (end - start) / (drop ? 2 : 1);
    drop |= length > breaksAfter;
    length = Math.min(length, breaksAfter);
    sent.addAndGet(length);
    exchange.getResponseBody().write(content.read(start, length).array());
    exchange.getResponseBody().flush();
    if (drop) {
      throw new IOException("the server closes the connection of a handler that fails");
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
    serve(null);
  }
}
