import org.jspecify.annotations.NullMarked;

/**
 * Decodes the block labels {@code blsc}, {@code bzp2}, {@code lz4}, {@code lz4f}, {@code xz} and
 * {@code zstd}.
 */
@NullMarked
module io.github.asdf4j.compression {
  requires static org.jspecify;
  requires com.github.luben.zstd_jni;
  requires io.github.asdf4j;
  requires org.apache.commons.compress;
  requires org.lz4.java;
  requires org.tukaani.xz;

  provides io.github.asdf4j.spi.BlockCodec with
      io.github.asdf4j.compression.blosc.BloscCodec,
      io.github.asdf4j.compression.bzip2.Bzip2Codec,
      io.github.asdf4j.compression.lz4.Lz4Codec,
      io.github.asdf4j.compression.lz4.Lz4FrameCodec,
      io.github.asdf4j.compression.xz.XzCodec,
      io.github.asdf4j.compression.zstd.ZstdCodec;
}
