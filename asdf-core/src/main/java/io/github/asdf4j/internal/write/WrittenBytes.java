package io.github.asdf4j.internal.write;

import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.spi.ByteSource;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** The start of a channel that is still being written. */
record WrittenBytes(String name, FileChannel channel, long size) implements ByteSource {
  @Override
  public void read(long offset, ByteBuffer into) {
    try {
      long at = offset;
      while (into.hasRemaining()) {
        int count = channel.read(into, at);
        if (count < 0) {
          throw new EOFException("the file has become shorter while it was written");
        }
        at += count;
      }
    } catch (IOException e) {
      throw LocalFiles.failure(name, e);
    }
  }
}
