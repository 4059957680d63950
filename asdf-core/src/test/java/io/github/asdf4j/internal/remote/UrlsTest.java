package io.github.asdf4j.internal.remote;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.net.URI;
import org.junit.jupiter.api.Test;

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

  @Test
  void aRedirectNeverDropsEncryption() throws Refusal {
    URI secure = URI.create("https://127.0.0.1/a/b?c");
    assertEquals(URI.create("https://127.0.0.1/a/d"), Requests.redirect(secure, "d"));
    assertEquals(URI.create("https://127.0.0.1/a/b?d"), Requests.redirect(secure, "?d"));
    assertThrows(Refusal.class, () -> Requests.redirect(secure, "http://127.0.0.1/a"));
  }
}
