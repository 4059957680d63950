package io.github.asdf4j.internal.write;

import io.github.asdf4j.Node;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.tree.TreeNode;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a planned file: the tree, the blocks and the index. */
public final class AsdfWriter {
  public static final String VERSION = "0.1.0";

  private final TreePlan plan;
  private final WriteSettings settings;
  private final long work;
  private long done;

  private AsdfWriter(Node tree, @Nullable Path target, WriteSettings settings) {
    this.plan = new TreePlan(TreeNode.of(tree), target, settings);
    this.settings = settings;
    this.work =
        Stream.concat(plan.blocks().blocks().stream(), plan.blocks().parts().stream())
            .mapToLong(BlockJob::work)
            .sum();
  }

  public static void write(Node tree, OutputStream stream, WriteSettings settings) {
    AsdfWriter writer = new AsdfWriter(tree, null, settings);
    try (Output output = Output.to(stream)) {
      writer.write(output, writer.text(), writer.plan.blocks().blocks());
    }
    settings.progress.accept(1);
  }

  public static void write(Node tree, Path path, WriteSettings settings) {
    FitsGuard.check(path);
    List<AtomicOutput> files = new ArrayList<>();
    try (AtomicOutput main = AtomicOutput.create(path, settings.replace)) {
      AsdfWriter writer = new AsdfWriter(tree, path, settings);
      List<BlockJob> parts = writer.plan.blocks().parts();
      byte[] text = writer.text();
      for (int i = 0; i < parts.size(); i++) {
        Path partPath = writer.plan.partPath(i);
        AtomicOutput part = AtomicOutput.create(partPath, settings.replace);
        files.add(part);
        writer.write(
            Output.to(partPath.toString(), part.channel(), 0),
            writer.plan.partText(),
            List.of(parts.get(i)));
        part.finish();
      }
      writer.write(
          Output.to(path.toString(), main.channel(), 0), text, writer.plan.blocks().blocks());
      main.finish();
      // No name changes until every byte is written, and the main file's changes last.
      files.forEach(AtomicOutput::commit);
      main.commit();
    } finally {
      files.forEach(AtomicOutput::close);
    }
    settings.progress.accept(1);
  }

  private byte[] text() {
    if (settings.verify) {
      plan.inlined().forEach(StridedArray::verify);
    }
    return plan.text();
  }

  private void write(Output output, byte[] text, List<BlockJob> blocks) {
    output.write(ByteBuffer.wrap(text));
    for (BlockJob block : blocks) {
      if (block != BlockJob.Covered.COVERED) {
        output.startBlock();
        block.write(output, settings, this::advance);
      }
    }
    if (!blocks.isEmpty() && !blocks.get(blocks.size() - 1).isStreamed()) {
      StringBuilder index = new StringBuilder("#ASDF BLOCK INDEX\n%YAML 1.1\n---\n");
      output.blockStarts().forEach(start -> index.append("- ").append(start).append('\n'));
      output.write(StandardCharsets.US_ASCII.encode(index.append("...\n").toString()));
    }
    output.finish();
  }

  private void advance(long bytes) {
    done += bytes;
    settings.progress.accept((double) done / (double) work);
  }
}
