package io.github.asdf4j.api;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.spi.ByteSource;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Writes trees to memory and opens them again. */
final class Written {
  static final WriteOptions DEFAULTS = WriteOptions.defaults();

  private Written() {}

  static byte[] bytes(Object tree, WriteOptions options) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Asdf.write(Node.of(tree), out, options);
    return out.toByteArray();
  }

  static String text(Object tree) {
    return new String(bytes(tree, DEFAULTS), StandardCharsets.UTF_8);
  }

  static AsdfFile open(byte[] bytes) {
    return Asdf.open(
        ByteSource.of("written.asdf", ByteBuffer.wrap(bytes)),
        ReadOptions.defaults().withVerify(true));
  }

  static AsdfFile again(Object tree, WriteOptions options) {
    return open(bytes(tree, options));
  }

  static AsdfFile again(Object tree) {
    return again(tree, DEFAULTS);
  }

  static NdArray array(AsdfFile file, String pointer) {
    return file.tree().at(pointer).asArray();
  }
}
