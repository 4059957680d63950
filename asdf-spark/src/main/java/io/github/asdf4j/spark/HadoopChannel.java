package io.github.asdf4j.spark;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.SeekableByteChannel;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.StreamCapabilities;

/** A Hadoop file, by positional reads that go straight into the caller's buffer if they can. */
final class HadoopChannel implements SeekableByteChannel {
  // The JDK reads local files through a direct buffer of the same size, which should stay in cache.
  private static final int LOCAL_READ_BYTES = 256 << 10;
  private static final int DISTANT_READ_BYTES = 16 << 20;

  private final HadoopPath path;
  private final FSDataInputStream stream;
  private final int mostBytes;
  private byte[] staging = new byte[0];
  private long position;
  private boolean open = true;

  HadoopChannel(HadoopPath path) throws IOException {
    this.path = path;
    stream = path.system().store.open(path.toHadoop());
    mostBytes =
        path.system().store instanceof RawLocalFileSystem ? LOCAL_READ_BYTES : DISTANT_READ_BYTES;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    int count = Math.min(into.remaining(), mostBytes);
    if (into.hasArray()) {
      count = stream.read(position, into.array(), into.arrayOffset() + into.position(), count);
      into.position(into.position() + Math.max(count, 0));
    } else if (stream.hasCapability(StreamCapabilities.PREADBYTEBUFFER)) {
      count = stream.read(position, into);
    } else {
      if (staging.length < count) {
        staging = new byte[count];
      }
      count = stream.read(position, staging, 0, count);
      into.put(staging, 0, Math.max(count, 0));
    }
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public long position() {
    return position;
  }

  @Override
  public SeekableByteChannel position(long next) {
    position = next;
    return this;
  }

  @Override
  public long size() throws IOException {
    return path.system().store.getFileStatus(path.toHadoop()).getLen();
  }

  @Override
  public int write(ByteBuffer from) {
    throw new NonWritableChannelException();
  }

  @Override
  public SeekableByteChannel truncate(long size) {
    throw new NonWritableChannelException();
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() throws IOException {
    open = false;
    stream.close();
  }
}
