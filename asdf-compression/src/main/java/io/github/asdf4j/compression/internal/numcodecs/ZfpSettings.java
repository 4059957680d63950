package io.github.asdf4j.compression.internal.numcodecs;

import io.github.asdf4j.compression.zfp.ZfpMode;
import io.github.asdf4j.internal.plugin.CodecChoice;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A zfp mode, as a user or numcodecs spells it.
 *
 * @param mode the mode
 * @param config the same as a configuration of {@code zfpy}
 */
public record ZfpSettings(ZfpMode mode, Map<String, Object> config) {
  /** The name in a choice of codec. */
  public static final String NAME = "zfp";

  /** The parameters of numcodecs' modes, from {@link #RATE} on. */
  private static final List<String> KEYS = List.of("rate", "precision", "tolerance");

  private static final int RATE = 2;
  private static final int PRECISION = 3;
  private static final int ACCURACY = 4;
  private static final int UNSET = -1;
  private static final int MOST_BITS = 64;

  /**
   * Takes {@code zfp:accuracy=0.01}, {@code rate=8}, {@code precision=20} or {@code reversible}.
   */
  public static ZfpSettings parse(CodecChoice choice) {
    String[] modes = {"accuracy", "rate", "precision", "reversible"};
    choice.allowOnly(modes);
    List<String> given = Stream.of(modes).filter(key -> choice.text(key).isPresent()).toList();
    if (given.size() != 1 || !choice.text("reversible").orElse("").isEmpty()) {
      throw new IllegalArgumentException(
          "zfp needs one mode: zfp:accuracy=0.01, zfp:rate=8, zfp:precision=20 or zfp:reversible");
    }
    return switch (given.get(0)) {
      case "accuracy" -> of(ACCURACY, number(choice, "accuracy"));
      case "rate" -> of(RATE, number(choice, "rate"));
      case "precision" -> of(PRECISION, choice.integer("precision", 0, 1, MOST_BITS));
      default -> reversible();
    };
  }

  private static double number(CodecChoice choice, String key) {
    String text = choice.text(key).orElseThrow();
    try {
      return new BigDecimal(text).doubleValue();
    } catch (NumberFormatException e) {
      throw new IllegalArgumentException(
          "the option " + key + " of zfp must be a number, not '" + text + "'", e);
    }
  }

  static ZfpSettings of(Map<String, Object> values) {
    Config config =
        new Config(values)
            .allowOnly("mode", "tolerance", "rate", "precision", "compression_kwargs");
    int mode = config.integer("mode", ACCURACY, RATE, ACCURACY);
    ZfpSettings settings = reversible();
    for (String key : KEYS) {
      if (values.get(key) == null || config.number(key).doubleValue() == UNSET) {
        continue;
      } else if (KEYS.indexOf(key) + RATE != mode) {
        // numcodecs would ignore the parameter.
        throw config.wrong("mode", (KEYS.indexOf(key) + RATE) + " to go with " + key);
      }
      settings =
          of(mode, mode == PRECISION ? config.integer(key, 0, MOST_BITS) : config.number(key));
    }
    return settings;
  }

  private static ZfpSettings of(int mode, Number parameter) {
    if (mode == RATE && parameter.doubleValue() > MOST_BITS) {
      throw new IllegalArgumentException("a zfp rate is at most 64 bits a value, not " + parameter);
    }
    return new ZfpSettings(
        switch (mode) {
          case RATE -> ZfpMode.rate(parameter.doubleValue());
          case PRECISION -> ZfpMode.precision(parameter.intValue());
          default -> ZfpMode.accuracy(parameter.doubleValue());
        },
        Config.of(Zfpy.ID, "mode", mode, KEYS.get(mode - RATE), parameter));
  }

  private static ZfpSettings reversible() {
    return new ZfpSettings(
        ZfpMode.reversible(), Config.of(Zfpy.ID, "mode", ACCURACY, "tolerance", UNSET));
  }
}
