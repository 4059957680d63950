package io.github.asdf4j.astro.internal.abacus;

import java.util.Arrays;

/** The three orthogonal unit vectors that a 16-bit code stands for. */
enum Euler16 {
  MINOR("Min", 0),
  MIDDLE("Mid", 1),
  MAJOR("Maj", 2);

  private static final int CAPS = 12;
  private static final int RINGS = 11;
  private static final int SPOTS = RINGS * RINGS;
  private static final int TURNS = 45;

  final String abbreviation;
  private final int place;

  Euler16(String abbreviation, int place) {
    this.abbreviation = abbreviation;
    this.place = place;
  }

  /** Three floats for each code. The few codes that stand for nothing give NaN. */
  float[] decode(short[] codes) {
    float[] table = Vectors.BY_AXIS[place];
    float[] values = new float[3 * codes.length];
    for (int i = 0; i < codes.length; i++) {
      int at = 3 * Short.toUnsignedInt(codes[i]);
      values[3 * i] = table[at];
      values[3 * i + 1] = table[at + 1];
      values[3 * i + 2] = table[at + 2];
    }
    return values;
  }

  /** Every code's vectors, worked out on first use. */
  private static final class Vectors {
    static final float[][] BY_AXIS = tabulate();

    private static float[][] tabulate() {
      float[][] tables = new float[3][3 << 16];
      double[] cosines = new double[TURNS];
      double[] sines = new double[TURNS];
      for (int turn = 0; turn < TURNS; turn++) {
        cosines[turn] = StrictMath.cos((turn + 0.5) * Math.PI / TURNS);
        sines[turn] = StrictMath.sin((turn + 0.5) * Math.PI / TURNS);
      }
      int code = 0;
      for (int cap = 0; cap < CAPS; cap++) {
        for (int spot = 0; spot < SPOTS; spot++) {
          double[] major = major(cap, spot);
          for (int turn = 0; turn < TURNS; turn++) {
            store(tables, code++, major, minor(major, cap / 4, cosines[turn], sines[turn]));
          }
        }
      }
      for (float[] table : tables) {
        Arrays.fill(table, 3 * code, table.length, Float.NaN);
      }
      return tables;
    }

    private static void store(float[][] tables, int code, double[] major, double[] minor) {
      double[] middle =
          normalised(
              minor[1] * major[2] - minor[2] * major[1],
              minor[2] * major[0] - minor[0] * major[2],
              minor[0] * major[1] - minor[1] * major[0]);
      for (int i = 0; i < 3; i++) {
        tables[0][3 * code + i] = (float) minor[i];
        tables[1][3 * code + i] = (float) middle[i];
        tables[2][3 * code + i] = (float) major[i];
      }
    }

    private static double[] major(int cap, int spot) {
      int ring = (int) Math.sqrt(spot);
      double t = (ring + 0.5) / RINGS * Math.sqrt(1 - Math.sqrt(0.5));
      double p = t * Math.sqrt(2 - t * t) / (1 - t * t);
      double q = p * ((spot - ring * ring + 0.5) / (ring + 0.5) - 1);
      double signed = cap % 2 == 0 ? p : -p;
      return cap % 4 < 2 ? from(cap / 4, 1, signed, q) : from(cap / 4, 1, q, signed);
    }

    private static double[] minor(double[] major, int axis, double cosine, double sine) {
      double across = cosine * major[(axis + 1) % 3] + sine * major[(axis + 2) % 3];
      return from(axis, -across / major[axis], cosine, sine);
    }

    /** The unit vector whose components are given cyclically from an axis. */
    private static double[] from(int axis, double a, double b, double c) {
      return switch (axis) {
        case 0 -> normalised(a, b, c);
        case 1 -> normalised(c, a, b);
        default -> normalised(b, c, a);
      };
    }

    private static double[] normalised(double x, double y, double z) {
      double norm = Math.sqrt(x * x + y * y + z * z);
      return new double[] {x / norm, y / norm, z / norm};
    }
  }
}
