package io.github.asdf4j.bench;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Times writing a workload's arrays from Java arrays to a new file, which Python then checks. */
final class WriteBench {
  private WriteBench() {}

  /** Takes the stopwatch, the workload, the threads, the output, the codec and any dialect. */
  public static void main(String[] args) {
    WriteOptions options =
        WriteOptions.defaults().withThreads(Integer.parseInt(args[2])).withCodec(args[4]);
    time(
            Stopwatch.parse(args[0]),
            load(Path.of(args[1]), array -> array),
            Path.of(args[3]),
            args.length > 5 ? options.withDialect(args[5]) : options)
        .print(0);
  }

  /** A part of each array of a workload, in memory. */
  static Map<String, NdArray> load(Path workload, UnaryOperator<NdArray> part) {
    Map<String, NdArray> arrays = new LinkedHashMap<>();
    try (AsdfFile file = Asdf.open(workload)) {
      file.tree()
          .at("/data")
          .asMap()
          .forEach((name, node) -> arrays.put(name, inMemory(part.apply(node.asArray()))));
    }
    return arrays;
  }

  private static NdArray inMemory(NdArray source) {
    NdArray array = source.asSigned();
    NdArray copy =
        switch (array.datatype().kind()) {
          case INT16 -> NdArray.of(array.readShorts(), array.shape());
          case INT32 -> NdArray.of(array.readInts(), array.shape());
          case INT64 -> NdArray.of(array.readLongs(), array.shape());
          default -> NdArray.of(array.readFloats(), array.shape());
        };
    return source.datatype().kind().isUnsigned() ? copy.asUnsigned() : copy;
  }

  static Stopwatch.Timing<Path> time(
      Stopwatch stopwatch, Map<String, NdArray> arrays, Path output, WriteOptions options) {
    return stopwatch.time(
        () -> delete(output),
        () -> {
          Asdf.write(Node.of(Map.of("data", arrays)), output, options);
          return output;
        });
  }

  private static void delete(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
