package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertFalse;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.interop.Python;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks {@code .b2nd} files against python-blosc2. */
class B2ndConvertTest {
  private static final String ARRAYS =
      """
      import blosc2, numpy as np
      random = np.random.default_rng(1)
      types = "u1 >i2 i8 f2 f4 >f8 c16 ? S3 U3".split()
      arrays = {str(n): (random.random((5, 50, 61)) * 120).astype(t) for n, t in enumerate(types)}
      fields = [("a", "u1"), ("b", ">f8", (2,)), ("c", "?"), ("d", [("e", "S2"), ("f", "i2")])]
      rows = [[(i, (i / 3, -j), j % 2, ("x", 30 * j)) for j in range(9)] for i in range(40)]
      arrays["record"] = np.array(rows, fields)
      arrays["padded"] = np.array(rows, np.dtype(fields, align=True))
      arrays["zeros"], arrays["empty"] = np.zeros((70, 70)), np.zeros((0, 4))
      arrays["noise"] = random.integers(0, 256, (90, 900), "u1")
      arrays["full"], arrays["sparse"] = np.full((70, 70), 2.5), np.eye(70, 200, dtype="i2")
      arrays["scalar"] = np.array(2.5)
      def same(got, wanted):
          if wanted.dtype.names:
              names = wanted.dtype.names
              return got.dtype.names == names and all(same(got[n], wanted[n]) for n in names)
          return got.dtype.str[1:] == wanted.dtype.str[1:] and np.array_equal(got, wanted)
      """;

  @TempDir Path folder;

  @Test
  void filesGoBothWays() throws IOException, InterruptedException {
    python(
        """
        for name, array in arrays.items():
            cuts = {"chunks": (3, 23, 40), "blocks": (2, 7, 16)} if array.ndim == 3 else {}
            if name == "padded":
                blosc2.zeros(array.shape, array.dtype, urlpath="padded.b2nd")[:] = array
            else:
                blosc2.asarray(array, urlpath=name + ".b2nd", **cuts)
        # This way the padding becomes opaque fields.
        blosc2.asarray(arrays["padded"], urlpath="opaque.b2nd")
        """);
    List<Path> files;
    try (Stream<Path> listed = Files.list(folder)) {
      files = listed.toList();
    }
    for (Path file : files) {
      Run.output("convert", file, file + ".npy");
      Run.output("convert", file, file + ".plain.b2nd");
      if (!file.endsWith("scalar.b2nd")) {
        String codec = "blosc2:cname=lz4,filters=bitshuffle,blocksize=1k";
        Run.output("convert", file, file + ".tiled.b2nd", "--tile", "23,37", "--codec", codec);
      }
    }
    python(
        """
        for name, array in arrays.items():
            assert same(np.load(name + ".b2nd.npy"), array), name
            assert same(blosc2.open(name + ".b2nd.plain.b2nd")[()], array), name
            if array.ndim:
                tiled = blosc2.open(name + ".b2nd.tiled.b2nd")
                assert same(tiled[()], array), name
                assert not array.size or same(tiled[..., 20:30, 3:], array[..., 20:30, 3:]), name
        opaque = np.load("opaque.b2nd.npy")
        assert opaque["f1"].shape == (40, 9, 7) and same(opaque["b"], arrays["padded"]["b"])
        appended = blosc2.open("4.b2nd.tiled.b2nd", mode="a")
        assert appended.chunks == (1, 23, 37) and appended.cparams.codec == blosc2.Codec.LZ4
        appended.resize((6, 50, 61))
        appended[5] = arrays["4"][0]
        assert same(appended[:], arrays["4"][[0, 1, 2, 3, 4, 0]])
        """);
  }

  @Test
  void wrongChoicesLeaveNoFile() throws IOException {
    Path in = folder.resolve("in.asdf");
    Path out = folder.resolve("out.b2nd");
    Asdf.write(Node.of(Map.of("data", NdArray.of(new int[12], 3, 4))), in);
    Run.of("convert", in, out, "--codec", "zstd").failed(2, "only the codec blosc2");
    Run.of("convert", in, out, "--codec", "/other=blosc2").failed(2, "/other");
    Run.of("convert", in, out, "--codec", "blosc2:typesize=2").failed(2, "typesize");
    Run.of("convert", in, out, "--tile", "2,2,2").failed(2, "3 axes");
    Run.of("convert", in, out, "--dialect", "asdf-cxx").failed(2, "means nothing");
    assertFalse(Files.exists(out));
    Files.copy(in, out);
    Run.of("convert", out, folder.resolve("out.npy")).failed(1, "not a Blosc2 frame");
  }

  private void python(String script) throws IOException, InterruptedException {
    Python.runText(ARRAYS + script, folder);
  }
}
