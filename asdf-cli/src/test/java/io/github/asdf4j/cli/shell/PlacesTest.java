package io.github.asdf4j.cli.shell;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parsing makes no request, so these servers need not exist. */
class PlacesTest {
  private static final String TOKEN = "made-up.T0ken";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://data.invalid/a.asdf",
        "HTTP://data.invalid:443/a.asdf",
        "http://my_data.invalid/a.asdf",
        "http://localhost.invalid/a.asdf",
        "http://127.0.0.1.invalid/a.asdf"
      })
  void refusesToSendATokenUnencrypted(String url) {
    assertEquals(
        url
            + ": http would send ASDF_HTTP_TOKEN unencrypted;"
            + " use https, or add --anonymous to send no token",
        assertThrows(IllegalArgumentException.class, () -> Places.parse(url + "?key=1", TOKEN))
            .getMessage());
    assertEquals(url, Places.parse(url, null).name());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://data.invalid/a.asdf",
        "http://localhost:8080/a.asdf",
        "http://127.0.0.1/a.asdf",
        "http://[::1]/a.asdf"
      })
  void takesATokenThatNobodyCanOverhear(String url) {
    assertEquals(url, Places.parse(url, TOKEN).name());
  }
}
