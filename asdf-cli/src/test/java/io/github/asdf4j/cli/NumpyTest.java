package io.github.asdf4j.cli;

import io.github.asdf4j.interop.Python;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks {@code convert} and {@code stats} against NumPy, for every datatype. */
class NumpyTest {
  private static final String MAKE =
      """
      import asdf, numpy as np
      random = np.random.default_rng(1)
      types = "i1 u1 >i2 u2 i4 >u4 i8 >u8 f2 >f4 f8 c8 >c16 ? S3 >U3".split()
      tree = {t.strip(">"): (random.random((50, 61)) * 120).astype(t) for t in types}
      for t in "i1 u1 i2 u2 i4 u4 i8 u8".split():
          limits = np.iinfo(t)
          tree["full_" + t] = random.integers(limits.min, limits.max, 3000, t, endpoint=True)
      inner = [("p", ">f4", (2, 3)), ("s", "U2")]
      tree["record"] = np.array([(7, (np.eye(2, 3), "é"))] * 3, [("it's é\\\\", "i2"), ("in", inner)])
      tree["wide"] = np.ones(2, [(f"a_long_name_for_a_field_{i}", "u1") for i in range(2000)])
      tree["scalar"], tree["empty"] = np.array(2.5), np.zeros((0, 4))
      """;
  private static final String LAYOUTS =
      """
      del tree["wide"], tree["record"]
      tree["fortran"] = np.asfortranarray(random.random((3, 4, 5)))
      padded = np.dtype([("a", "u1"), ("b", ">f8", (2,)), ("c", "i2")], align=True)
      tree["padded"] = np.array([(i, (i / 3, -i), 300 * i) for i in range(9)], padded)
      """;
  private static final String SAME =
      """
      def same(got, wanted):
          got = np.asarray(got)
          if wanted.dtype.names:
              names = wanted.dtype.names
              return got.dtype.names == names and all(same(got[n], wanted[n]) for n in names)
          return got.dtype.str[1:] == wanted.dtype.str[1:] and np.array_equal(got, wanted)
      """;
  private static final String CHECK =
      """
      import json
      for name, array in tree.items():
          got = np.load(name + ".npy", max_header_size=10**6)
          assert got.dtype == array.dtype.newbyteorder("<") and np.array_equal(got, array), name
      checked = 0
      for row in map(json.loads, open("stats.json", encoding="utf-8")):
          array = tree[row["pointer"][1:]]
          if array.dtype.kind in "biufc" and array.size:
              array = getattr(array, row.get("field", "real"))
              assert (row["minimum"], row["maximum"]) == (array.min().item(), array.max().item()), row
              wide = array.astype("f8")
              assert np.allclose([row["mean"], row["deviation"]], [wide.mean(), wide.std()], 1e-11), row
              checked += 1
      assert checked == 25, checked
      """;

  @TempDir Path folder;

  @Test
  void importsWhatNumpySaves() throws IOException, InterruptedException {
    python(MAKE + LAYOUTS + "for name, array in tree.items(): np.save(name + '.npy', array)");
    try (Stream<Path> files = Files.list(folder)) {
      for (Path npy : files.filter(file -> file.toString().endsWith(".npy")).toList()) {
        Run.converted(npy, npy + ".asdf", "--codec", "zlib");
      }
    }
    python(
        MAKE
            + LAYOUTS
            + SAME
            + """
            for name, array in tree.items():
                with asdf.open(open(name + ".npy.asdf", "rb"), validate_checksums=True) as file:
                    assert same(file["data"], array), name
            """);
  }

  @Test
  void pythonReadsTextAndSlices() throws IOException, InterruptedException {
    String matrices =
        MAKE + "tree = {name: a for name, a in tree.items() if a.shape == (50, 61)}\n";
    python(matrices + "asdf.AsdfFile(tree).write_to('all.asdf', all_array_compression='zlib')");
    Path file = folder.resolve("all.asdf");
    Run.converted(file, folder.resolve("cut.asdf"), "--slice", "40:2:-7,1::3");
    Run.output("convert", file, folder.resolve("all.yaml"));
    Run.converted(folder.resolve("all.yaml"), folder.resolve("back.asdf"));
    Run.output("convert", file, folder.resolve("all.json"));
    python(
        matrices
            + SAME
            + """
            import json
            cut, text, back = map(asdf.open, ["cut.asdf", "all.yaml", "back.asdf"])
            values = json.load(open("all.json", encoding="utf-8"))
            assert len(tree) == 16
            for name, array in tree.items():
                assert same(cut[name], array[40:2:-7, 1::3]), name
                assert same(text[name], array) and same(back[name], array), name
                if array.dtype.kind in "biufU":
                    assert values[name] == array.tolist(), name
            """);
  }

  @Test
  void numpyAgrees() throws IOException, InterruptedException {
    python(MAKE + "asdf.AsdfFile(tree).write_to('all.asdf', all_array_compression='zlib')");
    Path file = folder.resolve("all.asdf");
    for (String line : Run.output("arrays", file).lines().toList()) {
      String name = line.substring(1, line.indexOf(' '));
      Run.output("convert", file, folder.resolve(name + ".npy"), "--select", name);
    }
    Files.writeString(folder.resolve("stats.json"), Run.output("stats", file, "--json"));
    python(MAKE + CHECK);
  }

  private void python(String script) throws IOException, InterruptedException {
    Python.runText(script, folder);
  }
}
