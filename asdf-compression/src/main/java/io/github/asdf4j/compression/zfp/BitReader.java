package io.github.asdf4j.compression.zfp;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;

/** Reads bits through a window of words. Beyond the end of the stream it finds zeros. */
final class BitReader {
  private static final int WINDOW_BITS = 1 << 16;
  private static final int SPARE_WORDS = 3;

  final long[] words;

  /** The next bit, within the window. */
  int position;

  private final ByteBuffer bytes;
  private final LongBuffer wholeWords;
  private final int blockBits;
  private long firstWord;
  private int loadedBits;

  /** Takes the length of the longest block, and the most bits to be read after one seek. */
  BitReader(ByteBuffer stream, int blockBits, long runBits) {
    this.bytes = stream.slice().order(ByteOrder.LITTLE_ENDIAN);
    this.wholeWords = bytes.asLongBuffer();
    this.blockBits = blockBits;
    long window = Math.min(Math.min(runBits, WINDOW_BITS), 8L * bytes.limit()) + blockBits;
    this.words = new long[(int) (window / 64) + 2 + SPARE_WORDS];
  }

  /** Goes to a bit of the stream, and loads about as many bits as are wanted from there. */
  void seek(long bit, long wanted) {
    firstWord = bit >>> 6;
    position = (int) bit & 63;
    int count = (int) Math.min(words.length - SPARE_WORDS, (wanted + blockBits) / 64 + 2);
    int whole = (int) Math.max(0, Math.min(count, wholeWords.limit() - firstWord));
    if (whole > 0) {
      wholeWords.get((int) firstWord, words, 0, whole);
    }
    for (int index = whole; index < count; index++) {
      words[index] = partialWord(8 * (firstWord + index));
    }
    loadedBits = 64 * count;
  }

  private long partialWord(long start) {
    long word = 0;
    for (long at = start; at < bytes.limit(); at++) {
      word |= (bytes.get((int) at) & 0xFFL) << (8 * (at - start));
    }
    return word;
  }

  /** Makes sure that the window holds the next block. */
  void loadBlock() {
    if (position + blockBits > loadedBits) {
      seek(offset(), WINDOW_BITS);
    }
  }

  /** The next bit, within the stream. */
  long offset() {
    return 64 * firstWord + position;
  }

  /** Takes 1 to 64 bits. */
  long read(int count) {
    long value = peek(words, position) & -1L >>> -count;
    position += count;
    return value;
  }

  static long peek(long[] words, int position) {
    int index = position >>> 6;
    return words[index] >>> position | words[index + 1] << 1 << ~position;
  }
}
