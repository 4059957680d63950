package io.github.asdf4j.internal.write;

import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.io.SourceStream;
import io.github.asdf4j.internal.io.Spool;
import io.github.asdf4j.spi.ByteSource;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of a file as they are written. What has not been released can be changed and read back.
 * For a stream, that part waits in memory and then in a temporary file.
 */
final class Output implements AutoCloseable {
  private static final int BUFFER_BYTES = 1 << 20;
  private static final int UNBUFFERED_BYTES = 64 << 10;
  private static final int RUN_BYTES = 256 << 10;

  private final String name;
  private final @Nullable OutputStream stream;
  private final @Nullable FileChannel channel;
  private final Spool waiting;
  private int bufferBytes = BUFFER_BYTES;
  private ByteBuffer buffer = ByteBuffer.allocate(4096);

  /** The bytes that went to the stream, and after them, those in the channel or spool. */
  private long released;

  private long flushed;
  private final LongStream.Builder blockStarts = LongStream.builder();

  private Output(String name, @Nullable FileChannel channel, @Nullable OutputStream stream) {
    this.name = name;
    this.channel = channel;
    this.stream = stream;
    this.waiting = new Spool(name);
  }

  static Output to(String name, FileChannel channel, long position) {
    Output output = new Output(name, channel, null);
    output.flushed = position;
    return output;
  }

  static Output to(OutputStream stream) {
    return new Output("the output stream", null, stream);
  }

  /** Keeps bytes for {@link #drainTo}, in some memory and beyond that in a temporary file. */
  static Output holding(ByteBuffer memory) {
    Output output = new Output("a block that is written", null, OutputStream.nullOutputStream());
    output.buffer = memory.clear();
    output.bufferBytes = memory.capacity();
    return output;
  }

  long position() {
    return released + flushed + buffer.position();
  }

  /** Says that a block starts here, and that nothing before it will change. */
  void startBlock() {
    release();
    blockStarts.add(position());
  }

  /** Where the blocks started. Call it once. */
  LongStream blockStarts() {
    return blockStarts.build();
  }

  void write(ByteBuffer bytes) {
    int size = bytes.remaining();
    if (size > bufferBytes - buffer.position() || (stream == null && size >= UNBUFFERED_BYTES)) {
      flush();
      put(bytes, flushed);
      flushed += size;
      return;
    } else if (size > buffer.remaining()) {
      buffer =
          ByteBuffer.allocate(Math.min(bufferBytes, 4 * (buffer.position() + size)))
              .put(buffer.flip());
    }
    buffer.put(bytes);
  }

  void write(ByteSource bytes) {
    for (long at = 0; at < bytes.size(); at += BUFFER_BYTES) {
      write(bytes.read(at, (int) Math.min(BUFFER_BYTES, bytes.size() - at)));
    }
  }

  /** Writes what is held to another output, and returns the memory for the next to hold. */
  ByteBuffer drainTo(Output other) {
    if (flushed > 0) {
      other.write(readBack(0));
    }
    // A channel copies a heap buffer whole before it writes, so the runs fit the cache.
    for (int at = 0; at < buffer.position(); at += RUN_BYTES) {
      other.write(buffer.slice(at, Math.min(RUN_BYTES, buffer.position() - at)));
    }
    close();
    return buffer;
  }

  void overwrite(long position, ByteBuffer bytes) {
    long at = position - released;
    if (at >= flushed) {
      buffer.put((int) (at - flushed), bytes, bytes.position(), bytes.remaining());
    } else {
      flush();
      put(bytes.duplicate(), at);
    }
  }

  /** A view of bytes that are not yet released, valid until the next write. */
  ByteSource readBack(long position) {
    long at = position - released;
    if (at >= flushed) {
      return ByteSource.of(name, buffer.duplicate().flip().position((int) (at - flushed)));
    }
    flush();
    ByteSource written = channel == null ? waiting : new WrittenBytes(name, channel, flushed);
    return written.range(at, flushed - at);
  }

  /** Says that nothing written so far will change. */
  void release() {
    if (stream == null) {
      return;
    }
    long end = position();
    try {
      if (flushed == 0) {
        stream.write(buffer.array(), 0, buffer.position());
      } else {
        new SourceStream(readBack(released)).transferTo(stream);
      }
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
    buffer.clear();
    flushed = 0;
    released = end;
  }

  /** Hands on everything. */
  void finish() {
    if (stream == null) {
      flush();
      return;
    }
    release();
    try {
      stream.flush();
    } catch (IOException e) {
      throw new AsdfIoException(name, e);
    }
  }

  private void flush() {
    int size = buffer.position();
    put(buffer.flip(), flushed);
    flushed += size;
    buffer.clear();
  }

  private void put(ByteBuffer bytes, long position) {
    if (channel == null) {
      waiting.write(position, bytes);
      return;
    }
    try {
      long at = position;
      while (bytes.hasRemaining()) {
        at += channel.write(bytes, at);
      }
    } catch (IOException e) {
      throw LocalFiles.failure(name, e);
    }
  }

  /** Drops the temporary file. The caller's channel or stream stays open. */
  @Override
  public void close() {
    waiting.close();
  }
}
