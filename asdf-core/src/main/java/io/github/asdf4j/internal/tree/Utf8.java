package io.github.asdf4j.internal.tree;

import io.github.asdf4j.DamagedFileException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/** Turns the bytes of a document into its text. */
public final class Utf8 {
  private Utf8() {}

  /**
   * Decodes the rest of a buffer.
   *
   * @param what the text's name in a refusal, which also gives the line
   */
  public static String decode(ByteBuffer bytes, String what, int linesBefore) {
    int start = bytes.position();
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      long lines =
          IntStream.range(start, bytes.position()).filter(i -> bytes.get(i) == '\n').count();
      throw new DamagedFileException(
          what + " is not valid UTF-8 at line " + (linesBefore + lines + 1), e);
    }
  }

  /** The text without the mark that some editors put first. */
  public static String withoutByteOrderMark(String text) {
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }
}
