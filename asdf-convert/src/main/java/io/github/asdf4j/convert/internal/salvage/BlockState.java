package io.github.asdf4j.convert.internal.salvage;

import io.github.asdf4j.spi.ByteSource;

/** What is left of one block. */
sealed interface BlockState {
  /** It can be copied. Without a checksum, it only decodes without a fault. */
  record Intact(
      RawHeader header, ByteSource payload, long decoded, boolean streamed, boolean repaired)
      implements BlockState {}

  /** With {@code proven}, checksums vouch for what remains. */
  record Partial(SurvivingBytes surviving, boolean proven, String cause) implements BlockState {}

  record Lost(String cause) implements BlockState {}
}
