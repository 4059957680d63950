package io.github.asdf4j.compression.zfp;

import io.github.asdf4j.Datatype;
import io.github.asdf4j.Datatype.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Random arrays and modes. */
final class Samples {
  static final List<Kind> TYPES = List.of(Kind.INT32, Kind.INT64, Kind.FLOAT32, Kind.FLOAT64);

  private Samples() {}

  static int count(long... shape) {
    return (int) Arrays.stream(shape).reduce(1, Math::multiplyExact);
  }

  static ByteBuffer buffer(Kind type, long... shape) {
    return ByteBuffer.allocate(count(shape) * Datatype.of(type).size())
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.limit()];
    buffer.get(0, bytes);
    return bytes;
  }

  /** A buffer of random bits. */
  static ByteBuffer noise(Random random, Kind type, long... shape) {
    ByteBuffer buffer = buffer(type, shape);
    byte[] bytes = new byte[buffer.limit()];
    random.nextBytes(bytes);
    return buffer.put(0, bytes);
  }

  static long[] shape(Random random) {
    int rank = 1 + random.nextInt(4);
    return random.longs(rank, 1, new int[] {900, 70, 18, 10}[rank - 1]).toArray();
  }

  /** Runs of waves, noise, zeros, lone spikes and alternating signs, at many scales. */
  static ByteBuffer values(Random random, Kind type, long... shape) {
    ByteBuffer values = buffer(type, shape);
    int pattern = 0;
    double scale = 1;
    for (int i = 0; values.hasRemaining(); i++) {
      if (i == 0 || random.nextInt(700) == 0) {
        pattern = random.nextInt(5);
        scale = Math.scalb(1.0, -random.nextInt(20));
      }
      double unit =
          switch (pattern) {
            case 0 -> Math.sin(i * 0.01);
            case 1 -> random.nextDouble(-1, 1);
            case 2 -> 0;
            case 3 -> random.nextInt(60) == 0 ? 1 : 0;
            default -> 1 - 2 * (i % 2);
          };
      switch (type) {
        case INT32 -> values.putInt((int) (unit * scale * 0x1p29));
        case INT64 -> values.putLong((long) (unit * scale * 0x1p61));
        case FLOAT32 -> values.putFloat((float) (unit * scale * 100));
        default -> values.putDouble(unit * scale * 100);
      }
    }
    return values.flip();
  }

  static ZfpMode mode(Random random) {
    return switch (random.nextInt(5)) {
      case 0 -> ZfpMode.rate(random.nextDouble(0.25, 40));
      case 1 -> ZfpMode.precision(1 + random.nextInt(64));
      case 2 -> ZfpMode.accuracy(Math.scalb(1.5, -random.nextInt(50)));
      case 3 -> ZfpMode.reversible();
      default -> ZfpMode.expert(random.nextInt(90), 90 + random.nextInt(900), 40, -20);
    };
  }
}
