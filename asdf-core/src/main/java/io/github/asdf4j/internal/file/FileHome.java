package io.github.asdf4j.internal.file;

import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.RangeSource;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.plugin.ArrayTag;
import io.github.asdf4j.spi.ByteSource;
import io.github.asdf4j.spi.Location;
import java.nio.ByteBuffer;

/** What a plug-in may reach of an open file. */
record FileHome(OpenFile file) implements ArrayTag.Home {
  @Override
  public ByteSource block(long number) {
    FileBlock block = file.chain().get(number);
    // The caller is one of the threads of a read already.
    Origin origin = new Origin(block, "", options().withThreads(1));
    return block.label().isEmpty() && origin.check() == null
        ? block.payload()
        : new Decoded(block.toString(), StridedArray.ofBytes(origin));
  }

  @Override
  public Location locate(String path) {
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
