package io.github.asdf4j.compression.internal.common;

/** Scratch keys that the codecs share, so that a thread holds one large buffer of each kind. */
public enum Buffers {
  /** What is read from the file, or written to it. */
  ENCODED,
  /** What comes out of a decompressor. */
  DECODED,
  /** What goes into a compressor after a shuffle. */
  SHUFFLED
}
