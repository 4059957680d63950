package io.github.asdf4j.dist;

import static io.github.asdf4j.dist.Installation.names;
import static io.github.asdf4j.dist.Installation.quiet;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.github.asdf4j.cli.Run;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The archive that has a Java runtime of its own, on a machine that offers no other. */
@DisabledOnOs(OS.WINDOWS)
@DisabledIfSystemProperty(
    named = "runtime.missing",
    matches = "true",
    disabledReason = "this JDK cannot link a runtime")
class RuntimeArchiveIT {
  private static final Path TESTDATA = Installation.PROJECT.resolve("testdata");
  private static final String PASSWORD = "made-up";

  private static Installation installed;

  @TempDir Path folder;

  @BeforeAll
  static void unpack(@TempDir Path scratch) throws Exception {
    String platform = System.getProperty("runtime.platform");
    installed = new Installation(scratch, "asdf-cli-" + Installation.VERSION + "-" + platform);
  }

  @Test
  void cutsACatalogue() throws Exception {
    Path halos = TESTDATA.resolve("sim/halos/z0.500");
    Path expected = folder.resolve("expected.parquet");
    Path written = folder.resolve("out.parquet");
    assertEquals(0, Run.of("catalog", halos, expected, "--where", "N >= 100").status());
    withoutJava(Map.of(), "catalog", halos, written, "--where", "N >= 100");
    assertEquals(-1, Files.mismatch(expected, written));
  }

  @Test
  void writesPicturesAndZipFilesAndReadsEveryCodec() throws Exception {
    for (String name : List.of("image.png", "image.npz")) {
      Path image = TESTDATA.resolve("field.asdf");
      Path expected = folder.resolve("expected " + name);
      assertEquals(0, Run.of("convert", image, expected).status());
      withoutJava(Map.of(), "convert", image, folder.resolve(name));
      assertEquals(-1, Files.mismatch(expected, folder.resolve(name)), name);
    }
    withoutJava(Map.of(), "validate", TESTDATA.resolve("written"));
    String modules = installed.output(installed.top.resolve("runtime/bin/java"), "--list-modules");
    assertTrue(modules.contains("jdk.zipfs@"), modules);
  }

  @Test
  void readsHttpsAndS3FromAServerWithAnEllipticCurveKey() throws Exception {
    Path halos = TESTDATA.resolve("halos.asdf");
    Path keys = folder.resolve("keys.p12");
    HttpsServer server = serve(Files.readAllBytes(halos), keys);
    try {
      String url = "https://127.0.0.1:" + server.getAddress().getPort();
      Map<String, String> variables =
          Map.of(
              // The launcher splits these at spaces, so the path is from the working folder.
              "JAVA_OPTS",
              "-Djavax.net.ssl.trustStore=keys.p12 -Djavax.net.ssl.trustStorePassword=" + PASSWORD,
              "AWS_ENDPOINT_URL_S3",
              url,
              "AWS_EC2_METADATA_DISABLED",
              "true",
              "AWS_ACCESS_KEY_ID",
              "made",
              "AWS_SECRET_ACCESS_KEY",
              "up",
              "AWS_CONFIG_FILE",
              folder.resolve("none").toString(),
              "AWS_SHARED_CREDENTIALS_FILE",
              folder.resolve("none").toString());
      Files.copy(keys, installed.scratch.resolve("keys.p12"));
      String expected = Run.of("arrays", halos, "--sha256").out();
      assertEquals(expected, withoutJava(variables, "arrays", url + "/halos.asdf", "--sha256"));
      assertEquals(
          expected, withoutJava(variables, "arrays", "s3://bucket/halos.asdf", "--sha256"));
      // A listing is XML.
      String index = withoutJava(variables, "index", "s3://bucket/*.asdf", "-", "--to=csv");
      assertTrue(index.contains("s3://bucket/halos.asdf"), index);
    } finally {
      server.stop(0);
    }
  }

  @Test
  void startsFromAClassArchiveOfItsOwnRuntime() throws Exception {
    Map<String, String> variables =
        Map.of("HOME", folder.toString(), "JAVA_OPTS", "-Xlog:class+load");
    quiet(installed.run(variables, installed.launcher(), "--version"));
    Path cache = folder.resolve(".cache/asdf-cli");
    for (int i = 0; i < 3000 && !LauncherIT.holdsOnlyAnArchive(cache); i++) {
      Thread.sleep(100);
    }
    String log = quiet(installed.run(variables, installed.launcher(), "--version"));
    assertTrue(log.contains("io.github.asdf4j.cli.Main source: shared objects file"));
  }

  @Test
  void carriesTheRuntimesNoticesAndCertificates() throws Exception {
    Path legal = installed.top.resolve("runtime/legal");
    assertTrue(names(legal).contains("java.base"));
    for (String module : names(legal)) {
      String licence = Files.readString(legal.resolve(module).resolve("LICENSE"));
      assertTrue(licence.contains("GNU General Public License"), module);
    }
    Path trusted = installed.top.resolve("runtime/lib/security/cacerts");
    assertTrue(KeyStore.getInstance(trusted.toFile(), "changeit".toCharArray()).size() > 0);
  }

  /** The output of a command for which neither the PATH nor JAVA_HOME leads to any program. */
  private String withoutJava(Map<String, String> more, Object... arguments) throws Exception {
    Map<String, String> variables = new HashMap<>(more);
    variables.putAll(Map.of("PATH", folder.toString(), "JAVA_HOME", folder.toString()));
    List<Object> command = new ArrayList<>(List.of(installed.launcher()));
    command.addAll(List.of(arguments));
    Run run = installed.run(variables, command.toArray());
    assertEquals(0, run.status(), run.err());
    return run.out();
  }

  /** Serves the content under every name, and lists it as the one object of every bucket. */
  private static HttpsServer serve(byte[] content, Path keys) throws Exception {
    List<Object> keytool =
        new ArrayList<>(List.of(Installation.JAVA_HOME.resolve("bin/keytool"), "-keystore", keys));
    String options = "-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1 -storepass ";
    keytool.addAll(List.of((options + PASSWORD).split(" ", -1)));
    assertEquals(0, installed.run(Map.of(), keytool.toArray()).status());
    KeyManagerFactory factory = KeyManagerFactory.getInstance("PKIX");
    char[] password = PASSWORD.toCharArray();
    factory.init(KeyStore.getInstance(keys.toFile(), password), password);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(factory.getKeyManagers(), null, null);

    byte[] listing =
        ("<ListBucketResult><Contents><Key>halos.asdf</Key><ETag>\"1\"</ETag><Size>"
                + content.length
                + "</Size></Contents></ListBucketResult>")
            .getBytes(StandardCharsets.UTF_8);
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(tls));
    server.createContext(
        "/",
        exchange -> {
          byte[] body = exchange.getRequestURI().getQuery() == null ? content : listing;
          String asked = exchange.getRequestHeaders().getFirst("Range");
          int start = 0;
          int end = body.length;
          if (asked != null) {
            String[] range = asked.split("[=-]", -1);
            start = Integer.parseInt(range[1]);
            end = Math.min(end, Integer.parseInt(range[2]) + 1);
            String given = "bytes " + start + "-" + (end - 1) + "/" + body.length;
            exchange.getResponseHeaders().set("Content-Range", given);
          }
          exchange.getResponseHeaders().set("ETag", "\"1\"");
          exchange.sendResponseHeaders(asked == null ? 200 : 206, end - start);
          exchange.getResponseBody().write(body, start, end - start);
          exchange.close();
        });
    server.start();
    return server;
  }
}
