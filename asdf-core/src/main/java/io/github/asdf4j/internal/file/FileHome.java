package io.github.asdf4j.internal.file;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.RangeSource;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.plugin.ArrayTag;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Pieces;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** What a plug-in may reach of an open file. */
record FileHome(OpenFile file) implements ArrayTag.Home {
  @Override
  public ByteSource block(long number) {
    FileBlock block = file.chain().get(number);
    try {
      Pieces pieces = block.pieces();
      // The caller is one of the threads of a read already.
      return block.label().isEmpty()
          ? block.payload()
          : new Decoded(block.toString(), StridedArray.ofBytes(pieces, options().withThreads(1)));
    } catch (AsdfException e) {
      throw e.at(block.toString());
    }
  }

  @Override
  public Path locate(String path) {
    return file.locate(path);
  }

  @Override
  public ReadOptions options() {
    return file.options();
  }

  private record Decoded(String name, StridedArray bytes) implements ByteSource {
    @Override
    public long size() {
      return bytes.size();
    }

    @Override
    public void read(long offset, ByteBuffer into) {
      RangeSource.check(this, offset, into.remaining());
      bytes.read(offset, into);
    }
  }
}
