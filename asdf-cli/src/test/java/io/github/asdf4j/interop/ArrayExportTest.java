package io.github.asdf4j.interop;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.convert.Export;
import io.github.asdf4j.convert.SkyImage;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrayExportTest {
  private static final NdArray ARRAY = NdArray.of(new byte[] {1, 2, 3, 4, 5, 6}, 2, 3);
  private static final Export EXPORT = Export.defaults();

  @TempDir Path folder;

  @Test
  void writesAnArrayAsNpy() throws IOException {
    Path target = folder.resolve("a.npy");
    EXPORT.write(ARRAY, target);
    String bytes = Files.readString(target, StandardCharsets.ISO_8859_1);
    assertTrue(bytes.contains("'shape': (2, 3)") && bytes.endsWith("\n\1\2\3\4\5\6"), bytes);
    assertThrows(AsdfIoException.class, () -> EXPORT.withReplace(false).write(ARRAY, target));
  }

  @Test
  void refusesWhatNpyCannotHold() {
    Path target = folder.resolve("a.npy");
    NdArray masked = ARRAY.withMask(NdArray.of(new boolean[3]));
    assertThrows(MismatchException.class, () -> EXPORT.write(masked, target));
    assertThrows(
        IllegalArgumentException.class, () -> EXPORT.withCodec("zlib").write(ARRAY, target));
    assertThrows(
        IllegalArgumentException.class, () -> EXPORT.write(ARRAY, folder.resolve("a.csv")));
    assertFalse(Files.exists(target));
  }

  @Test
  void writesAnImageAsPng() throws IOException {
    Path target = folder.resolve("a.png");
    EXPORT.write(SkyImage.of(Node.of(Map.of("data", ARRAY))), target);
    BufferedImage picture = ImageIO.read(target.toFile());
    assertEquals("3 x 2", picture.getWidth() + " x " + picture.getHeight());
  }
}
