package io.github.asdf4j.compression.internal.zstd;

import com.github.luben.zstd.EndDirective;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.compression.internal.common.Buffers;
import io.github.asdf4j.compression.internal.common.Runs;
import io.github.asdf4j.internal.concurrent.PooledScratch;
import io.github.asdf4j.internal.plugin.BlockEncoder;
import io.github.asdf4j.internal.plugin.BlockWriter;
import java.nio.ByteBuffer;

/** One frame, since other readers stop after the first. The library's own workers share it. */
record ZstdFrameEncoder(int level) implements BlockEncoder {
  private static final int RUN_BYTES = 1 << 20;
  // Above this level, each worker takes from some hundred MiB to over a GiB.
  private static final int MAX_FRUGAL_LEVEL = 19;
  private static final int MAX_GREEDY_WORKERS = 2;

  @Override
  public String label() {
    return ZstdCodec.LABEL;
  }

  @Override
  public void write(BlockWriter block) {
    try (ZstdCompressCtx context = ZstdEncoder.newContext();
        PooledScratch memory = PooledScratch.borrow(ReadOptions.defaults())) {
      // Any number of workers gives the same bytes, but none gives others.
      context.setLevel(level).setChecksum(true).setWorkers(workers(block.threads()));
      context.setPledgedSrcSize(block.size());
      ByteBuffer output = memory.direct(Buffers.ENCODED, RUN_BYTES);
      block.encode(
          Runs.of(block, RUN_BYTES),
          (piece, plain, scratch) -> plain,
          (piece, plain, input) -> {
            while (input.hasRemaining()) {
              context.compressDirectByteBufferStream(output.clear(), input, EndDirective.CONTINUE);
              block.write(output.flip());
            }
          });
      ByteBuffer nothing = memory.direct(Buffers.DECODED, 0);
      boolean ended;
      do {
        ended = context.compressDirectByteBufferStream(output.clear(), nothing, EndDirective.END);
        block.write(output.flip());
      } while (!ended);
    } catch (ZstdException e) {
      throw ZstdEncoder.failure(e);
    }
  }

  private int workers(int threads) {
    return level > MAX_FRUGAL_LEVEL ? Math.min(threads, MAX_GREEDY_WORKERS) : threads;
  }
}
