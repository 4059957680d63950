package io.github.asdf4j.convert.internal.values;

import io.github.asdf4j.Datatype;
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

  /** The type that a digest is of. As in NumPy, strings of no length get one unused character. */
  public static Datatype digestedType(NdArray array) {
    Datatype type = array.datatype();
    return type.kind().isString() && type.length() == 0 ? Datatype.string(type.kind(), 1) : type;
  }

  /** A digest that neither storage nor a mask changes, in hexadecimal. */
  public static String sha256(NdArray array) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      forEachBatch(array.unmasked(), digest::update);
      if (array.datatype().size() == 0) {
        byte[] padding = new byte[digestedType(array).size()];
        for (long i = array.size(); i > 0 && padding.length > 0; i--) {
          digest.update(padding);
        }
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every JDK has SHA-256", e);
    }
  }
}
