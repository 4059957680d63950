package io.github.asdf4j.internal.remote;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.net.URI;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UrlsTest {
  @Test
  void secretsAreNotShown() {
    for (String url :
        new String[] {
          "https://127.0.0.1:8/a?b=c@d",
          "https://127.0.0.1:8/a#b",
          "https://me:p@ss@127.0.0.1:8/a",
          "https://me:p/s?s@127.0.0.1:8/a?b",
          "https://token@127.0.0.1:8/a"
        }) {
      assertEquals("https://127.0.0.1:8/a", Urls.shown(url));
    }
    assertEquals("what?.asdf", Urls.shown("what?.asdf"));
  }

  /** The first rows are examples of RFC 3986, 5.4. */
  @ParameterizedTest
  @CsvSource({
    "http://a/b/c/d;p?q, g, http://a/b/c/g",
    "http://a/b/c/d;p?q, //g/x, http://g/x",
    "http://a/b/c/d;p?q, ?y, http://a/b/c/d;p?y",
    "http://a/b/c/d;p?q, ., http://a/b/c/",
    "http://a/b/c/d;p?q, ../.., http://a/",
    "http://a/b/c/d;p?q, ../../../../g, http://a/g",
    "http://a/b/c/d;p?q, /./g, http://a/g",
    "http://a/b/c/d;p?q, g?y/../x, http://a/b/c/g?y/../x",
    "http://a/a//k/f.asdf, next.asdf, http://a/a//k/next.asdf",
    "http://a, g, http://a/g",
    "http://a/f, a b|c%20%.asdf, http://a/a%20b%7Cc%20%25.asdf",
    "http://a/f, Ã©.asdf, http://a/%C3%A9.asdf"
  })
  void aLocationIsResolved(URI from, String location, String expected) throws Refusal {
    assertEquals(expected, Requests.redirect(from, location).toString());
  }

  @Test
  void aRedirectNeverDropsEncryption() throws Refusal {
    URI secure = URI.create("https://127.0.0.1/a/b?c");
    assertEquals(URI.create("https://127.0.0.1/a/d"), Requests.redirect(secure, "d"));
    assertEquals(URI.create("https://127.0.0.1/a/b?d"), Requests.redirect(secure, "?d"));
    assertThrows(Refusal.class, () -> Requests.redirect(secure, "http://127.0.0.1/a"));
  }
}
