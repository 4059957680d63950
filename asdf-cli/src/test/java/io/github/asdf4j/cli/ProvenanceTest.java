package io.github.asdf4j.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.interop.Python;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a written file says about its blocks, and where they lie. */
class ProvenanceTest {
  private static final Node IMAGE =
      Node.of(Map.of("data", NdArray.of(new double[] {1.5, 2.25, 3, 4, 5, 6, 7, 8})));

  @TempDir Path folder;

  private Path rewrite(Path source, String name, String pointer, String codec) {
    Path target = folder.resolve(name);
    try (AsdfFile file = Asdf.open(source)) {
      Asdf.write(file.tree(), target, WriteOptions.defaults().withCodec(pointer, codec));
    }
    return target;
  }

  private Path lossy() {
    Path path = folder.resolve("lossy.asdf");
    Asdf.write(IMAGE, path, WriteOptions.defaults().withCodec("zfp:accuracy=0.01"));
    return path;
  }

  @Test
  void theRecordOfALossOutlivesTheRecordsOfExtensions() {
    Path lossy = lossy();
    try (AsdfFile file = Asdf.open(lossy)) {
      assertEquals("asdf-ncdx", file.tree().at("/history/extensions/0/software/name").asString());
      assertEquals("zfpy", file.tree().at("/history/extensions/1/software/name").asString());
    }
    try (AsdfFile file = Asdf.open(rewrite(lossy, "plain.asdf", "", "zlib"))) {
      assertFalse(file.tree().find("/history/extensions").isPresent());
      assertEquals(1, file.tree().at("/history/entries").asList().size());
      assertEquals(
          "/data was written with the lossy codec zfp:accuracy=0.01",
          file.tree().at("/history/entries/0/description").asString());
    }
  }

  @Test
  void pythonNamesWhatIsMissingFindsOneKindOfChecksumAndMapsAlignedArrays() throws Exception {
    // Python reads the headers of the first and last blocks before the history.
    NdArray plain = NdArray.of(new int[] {1});
    Node framed = Node.of(Map.of("arrays", List.of(plain, IMAGE, NdArray.of(new int[] {2}))));
    WriteOptions zfp = WriteOptions.defaults().withCodec("zfp:accuracy=0.01");
    Asdf.write(framed, folder.resolve("lossy.asdf"), zfp);
    Python.runText(
        """
        import asdf, hashlib, zlib, numpy as np
        tree = {"a": np.arange(3, dtype="u1"), "b": np.arange(5.0), "c": np.arange(7, dtype="i4")}
        asdf.AsdfFile(tree).write_to("old.asdf", all_array_compression="zlib")
        raw = open("old.asdf", "rb").read()
        raw = raw.replace(b"version: " + asdf.__version__.encode(), b"version: 4.0.0")
        for array in tree.values():
            plain = array.tobytes()
            stored = hashlib.md5(zlib.compress(plain)).digest()
            assert stored in raw
            raw = raw.replace(stored, hashlib.md5(plain).digest())
        open("old.asdf", "wb").write(raw)
        """,
        folder);
    rewrite(folder.resolve("old.asdf"), "mixed.asdf", "/b", "zlib:level=1");
    Path aligned = rewrite(folder.resolve("old.asdf"), "aligned.asdf", "", "none");
    try (AsdfFile file = Asdf.open(aligned)) {
      Asdf.write(file.tree().with("/x", "y"), folder.resolve("edited.asdf"));
    }
    Python.runText(
        """
        import asdf, warnings
        with asdf.open("mixed.asdf", validate_checksums=True, lazy_load=False) as f:
            assert f["asdf_library"]["name"] == "asdf4j"
            assert [len(f[key][:]) for key in "abc"] == [3, 5, 7]
        for name in ("aligned.asdf", "edited.asdf"):
            with asdf.open(name, memmap=True, validate_checksums=True) as f:
                for key in "abc":
                    assert f[key][:].ctypes.data % 8 == 0
                    assert list(f[key]) == list(range(len(f[key])))
        with asdf.config_context() as config, warnings.catch_warnings(record=True) as seen:
            warnings.simplefilter("always")
            config.remove_extension(package="asdf-ncdx")
            asdf.open("lossy.asdf").close()
        text = " ".join(str(warning.message) for warning in seen)
        assert "asdf-ncdx==" in text and "zfpy==" in text, text
        """,
        folder);
  }

  @Test
  void ourOwnTablesValidateWithoutAWarning() {
    Column time = Column.of("t", NdArray.of(new long[] {1})).withTimeScale("utc");
    Column length = Column.of("x", NdArray.of(new double[] {1})).withUnit("m");
    Path path = folder.resolve("table.asdf");
    Export.defaults().write(Table.of(List.of(time, length), Node.of(Map.of())), path);
    Run run = Run.of("validate", path);
    assertEquals(0, run.status(), run.out());
    assertTrue(!(run.out() + run.err()).contains("unknown tag"), run.out());
  }
}
