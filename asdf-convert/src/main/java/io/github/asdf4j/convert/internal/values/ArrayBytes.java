package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.NdArray;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.function.Consumer;

/** The bytes of an array's values: C order, little-endian, records packed. */
public final class ArrayBytes {
  private ArrayBytes() {}

  /** Streams the bytes. Each buffer is valid only during its call. */
  public static void forEachBatch(NdArray array, Consumer<ByteBuffer> consumer) {
    try (Batches batches = new Batches(array)) {
      while (batches.next() > 0) {
        consumer.accept(batches.values());
      }
    }
  }

  /** A digest that neither storage nor a mask changes, in hexadecimal. */
  public static String sha256(NdArray array) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      forEachBatch(array.unmasked(), digest::update);
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
