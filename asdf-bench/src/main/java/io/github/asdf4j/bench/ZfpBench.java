package io.github.asdf4j.bench;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.Datatype;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.compression.zfp.Zfp;
import io.github.asdf4j.compression.zfp.ZfpMode;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** Times zfp from memory to memory, into buffers that are reused. */
final class ZfpBench {
  private static final int TILE_DEPTH = 16;

  private record Tile(Zfp zfp, ByteBuffer stream, FloatBuffer values) {
    void decode() {
      zfp.decode(stream, values);
    }
  }

  private ZfpBench() {}

  /** Takes the stopwatch, the file, the threads, the direction, the mode and its parameter. */
  public static void main(String[] args) {
    Stopwatch stopwatch = Stopwatch.parse(args[0]);
    int threads = Integer.parseInt(args[2]);
    double parameter = Double.parseDouble(args[5]);
    ZfpMode mode = args[4].equals("rate") ? ZfpMode.rate(parameter) : ZfpMode.accuracy(parameter);
    try (AsdfFile file = Asdf.open(Path.of(args[1]))) {
      NdArray cube = file.tree().at("/data/cube").asArray();
      Zfp zfp = Zfp.of(Datatype.Kind.FLOAT32, mode, Zfp.Order.C, cube.shape()).withThreads(threads);
      FloatBuffer values = FloatBuffer.wrap(cube.readFloats());
      if (args[3].equals("encode")) {
        ByteBuffer stream = ByteBuffer.allocate(Math.toIntExact(zfp.maxEncodedSize()));
        Stopwatch.Timing<Integer> timing = stopwatch.time(() -> zfp.encode(values, stream));
        timing.print(crc(stream.limit(timing.result())));
      } else {
        timeDecoding(stopwatch, zfp, values, threads > 1 && !zfp.isFixedRate());
      }
    }
  }

  /** Without a fixed rate, threads need tiles. Tiles of whole blocks give the same values. */
  private static void timeDecoding(Stopwatch stopwatch, Zfp zfp, FloatBuffer input, boolean tiled) {
    FloatBuffer output = FloatBuffer.allocate(input.capacity());
    List<Tile> tiles =
        tiled
            ? tiles(zfp, input, output)
            : List.of(new Tile(zfp, ByteBuffer.wrap(zfp.encode(input)), output));
    Stopwatch.Timing<FloatBuffer> timing =
        stopwatch.time(
            () -> {
              tiles.parallelStream().forEach(Tile::decode);
              return output;
            });
    ByteBuffer bytes = ByteBuffer.allocate(4 * output.capacity()).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(timing.result());
    timing.print(crc(bytes));
  }

  private static List<Tile> tiles(Zfp whole, FloatBuffer input, FloatBuffer output) {
    long[] shape = whole.shape();
    int layer = Math.toIntExact(shape[1] * shape[2]);
    return IntStream.iterate(0, z -> z < shape[0], z -> z + TILE_DEPTH)
        .mapToObj(
            z -> {
              int depth = (int) Math.min(TILE_DEPTH, shape[0] - z);
              Zfp zfp = Zfp.of(whole.type(), whole.mode(), Zfp.Order.C, depth, shape[1], shape[2]);
              byte[] stream = zfp.encode(input.slice(z * layer, depth * layer));
              return new Tile(zfp, ByteBuffer.wrap(stream), output.slice(z * layer, depth * layer));
            })
        .toList();
  }

  private static long crc(ByteBuffer bytes) {
    CRC32 crc = new CRC32();
    crc.update(bytes);
    return crc.getValue();
  }
}
