package io.github.asdf4j.fuzz;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.zarr.DirectoryReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparseReadTest {
  /** A trillion chunks lie between the two that are needed. */
  @Test
  void visitsOnlyTheChunksThatHoldTheElements(@TempDir Path store) throws IOException {
    Files.writeString(
        store.resolve(".zarray"),
        """
        {"zarr_format": 2, "shape": [2, 2000000000000], "chunks": [2, 2], "dtype": "|i1",
         "order": "C", "fill_value": 9, "compressor": null, "filters": null}
        """);
    Files.write(store.resolve("0.0"), new byte[] {1, 2, 3, 4});
    Files.write(store.resolve("0.999999999999"), new byte[] {5, 6, 7, 8});
    NdArray array = DirectoryReader.read(store, ReadOptions.defaults()).at("/data").asArray();
    byte[] acrossRows = new byte[6];
    array.read(1_999_999_999_997L, acrossRows);
    assertArrayEquals(new byte[] {9, 5, 6, 3, 4, 9}, acrossRows);
    assertArrayEquals(new byte[] {1, 6, 3, 8}, array.slice(":, ::1999999999999").readBytes());
  }
}
