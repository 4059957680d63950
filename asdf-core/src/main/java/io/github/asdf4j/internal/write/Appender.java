package io.github.asdf4j.internal.write;

import io.github.asdf4j.ArrayCursor;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.ScalarNode;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.array.View;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.io.AtExit;
import io.github.asdf4j.internal.io.ChangeLock;
import io.github.asdf4j.internal.io.ListedChecksum;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.layout.FileBlock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Adds rows to the streamed array of a file. */
public final class Appender {
  private Appender() {}

  public static void append(Path path, NdArray rows) {
    FitsGuard.check(path);
    LocalFiles.requireWritable(path);
    ChangeLock.run(
        path,
        () -> {
          try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
            // For those who reach the file by a hard link, or may not write in its folder.
            ChangeLock.lock(channel);
            try (OpenFile file = OpenFile.open(path, ReadOptions.defaults())) {
              StridedArray array = streamedArray(file, rows);
              AtExit.postpone(() -> append(path, channel, array, rows));
            }
          } catch (IOException e) {
            throw LocalFiles.failure(path.toString(), e);
          }
        });
  }

  private static void append(Path path, FileChannel channel, StridedArray array, NdArray rows) {
    FileBlock block = (FileBlock) array.origin().storage();
    // Part of a row, left by a process that was killed, is written over.
    long end = block.dataOffset() + array.view().offset() + array.size() * array.datatype().size();
    List<ListedChecksum> listed =
        ListedChecksum.of(path).stream()
            .filter(line -> line.size() == end || line.matches())
            .toList();
    boolean complete = false;
    try (ArrayCursor cursor = rows.cursor()) {
      Output output = Output.to(path.toString(), channel, end);
      while (cursor.remaining() > 0) {
        ByteBuffer batch = cursor.readBatch();
        // Swapping is its own inverse, so this gives the file's byte order.
        array.encoding().toLittleEndian(batch, 0, batch.limit());
        output.write(batch);
      }
      output.finish();
      channel.force(false);
      listed.forEach(line -> line.update(path, line.size() == end, () -> {}));
      complete = true;
    } catch (IOException e) {
      throw LocalFiles.failure(path.toString(), e);
    } finally {
      if (!complete) {
        truncate(path, end);
      }
    }
  }

  /** An interrupt closes the channel that was written to, and would close this one as well. */
  private static void truncate(Path path, long size) {
    boolean interrupted = Thread.interrupted();
    try (FileChannel channel = FileChannel.open(path, StandardOpenOption.WRITE)) {
      channel.truncate(size);
    } catch (ClosedByInterruptException again) {
      truncate(path, size);
    } catch (IOException e) {
      throw new AsdfIoException(path.toString(), e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static StridedArray streamedArray(OpenFile file, NdArray rows) {
    for (Map.Entry<String, NdArray> entry : file.arrays().entrySet()) {
      StridedArray array = (StridedArray) entry.getValue();
      boolean grows =
          file.tree().at(entry.getKey()).find("/shape/0").orElse(null) instanceof ScalarNode first
              && first.text().equals("*");
      if (!grows
          || !(array.origin().storage() instanceof FileBlock block)
          || !block.isStreamed()
          || !file.allBlocks().contains(block)) {
        continue;
      }
      String place = file.name() + ": " + entry.getKey();
      if (!Arrays.equals(
              array.view().strides(), View.packedStrides(array.shape(), array.datatype().size()))
          || block.checksum().isPresent()) {
        throw new UnsupportedFeatureException(
            place + ": the streamed array has strides or a checksum");
      } else if (!array.datatype().equals(rows.datatype())
          || !rowShape(array).equals(rowShape(rows))) {
        throw new MismatchException(
            place + ": the rows are " + rows + ", which does not continue " + array);
      }
      return array;
    }
    throw new MismatchException(file.name() + ": there is no streamed array to append to");
  }

  private static List<Long> rowShape(NdArray array) {
    return array.shape().length == 0
        ? List.of(-1L)
        : Arrays.stream(array.shape()).skip(1).boxed().toList();
  }
}
