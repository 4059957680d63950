package io.github.asdf4j.internal.write;

import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.io.AtExit;
import io.github.asdf4j.internal.io.AtomicOutput;
import io.github.asdf4j.internal.io.ListedChecksum;
import io.github.asdf4j.internal.io.LocalFiles;
import io.github.asdf4j.internal.tree.DistinctNodes;
import io.github.asdf4j.internal.tree.Pointers;
import io.github.asdf4j.internal.tree.Scalar;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The external files of an output, which change together with it.
 *
 * <p>No call renames many files at once. So the new parts first get second, interim names, and one
 * rename brings in a main file that uses those. The usual names are then free to change, and
 * another rename brings in the main file that uses them. Wherever a kill falls, the main file leads
 * to all the old values or all the new.
 */
final class ExternalParts implements AutoCloseable {
  private final TreePlan plan;
  private final Path target;
  private final boolean replace;
  private final AtomicOutput main;
  private final AtomicOutput interimMain;
  private final Set<Path> oldParts;
  private final Set<Path> replaceable = new HashSet<>();
  private final List<AtomicOutput> parts = new ArrayList<>();

  /** As long as {@code asdf}, so that the blocks of both main files lie at the same offsets. */
  private final String interimEnding;

  ExternalParts(TreePlan plan, Path target, boolean replace, AtomicOutput main) {
    this.plan = plan;
    this.target = target;
    this.replace = replace;
    this.main = main;
    this.oldParts = partsOfOldFile();
    oldParts.forEach(part -> replaceable.add(withEnding(part, "asdf")));
    this.interimEnding =
        Stream.generate(() -> ThreadLocalRandom.current().nextInt(0x100, 0x1000))
            .map(number -> "t" + Integer.toHexString(number))
            .filter(ending -> !Files.exists(withEnding(plan.partPath(0), ending)))
            .findFirst()
            .orElseThrow();
    this.interimMain = main.companion(target, replace);
  }

  /** The files that the old main file uses, and that are named as its parts. */
  private Set<Path> partsOfOldFile() {
    String stem = String.valueOf(plan.partPath(0).getFileName()).replaceFirst("0000.asdf$", "");
    Pattern partName = Pattern.compile(Pattern.quote(stem) + "\\d{4,}\\.(asdf|t\\p{XDigit}{3})");
    Set<Path> found = new HashSet<>();
    try (OpenFile old = OpenFile.open(target, ReadOptions.defaults())) {
      DistinctNodes.visit(
          old.root(),
          (node, pointer) -> {
            if (node.isArray() && node.child("source") instanceof Scalar source) {
              String name = Pointers.percentDecode(source.text());
              if (partName.matcher(name).matches()) {
                found.add(target.resolveSibling(name));
              }
            }
            return node;
          });
    } catch (AsdfException absentOrNotAsdf) {
      // Then no file is known to be its part.
    }
    return found;
  }

  /** Writes the next part, and closes its file. */
  void add(Consumer<Output> content) {
    Path path = plan.partPath(parts.size());
    if (replace && Files.exists(path, LinkOption.NOFOLLOW_LINKS) && !replaceable.contains(path)) {
      throw new AsdfIoException(
          path.toString(),
          new IOException(
              "it exists and is no part of "
                  + target.getFileName()
                  + ", so it is not replaced; move it away, or choose another name"));
    }
    AtomicOutput part = main.companion(path, replace && replaceable.contains(path));
    parts.add(part);
    content.accept(Output.to(path.toString(), part.channel(), 0));
    part.finish();
  }

  /** Writes the interim main file, as a copy of the finished one with other names in its tree. */
  private void prepare() {
    byte[] text = plan.text(this::interimPath);
    try (InputStream rest = Files.newInputStream(main.staged())) {
      interimMain.write(ByteBuffer.wrap(text));
      rest.skipNBytes(text.length);
      rest.transferTo(Channels.newOutputStream(interimMain.channel()));
    } catch (IOException e) {
      throw LocalFiles.failure(target.toString(), e);
    }
    interimMain.finish();
  }

  /** Commits the parts and the main file. */
  void commit() {
    prepare();
    AtExit.postpone(
        () -> {
          List<Path> interim = new ArrayList<>();
          try {
            for (AtomicOutput part : parts) {
              interim.add(link(part.staged(), interimPath(interim.size())));
            }
            interimMain.commit();
          } catch (RuntimeException e) {
            if (Files.exists(interimMain.staged())) {
              interim.forEach(ExternalParts::remove);
            }
            throw e;
          }
          parts.forEach(AtomicOutput::commit);
          main.allowReplacing();
          main.commit();
          interim.forEach(ExternalParts::remove);
          for (int i = 0; i < parts.size(); i++) {
            oldParts.remove(plan.partPath(i));
          }
          oldParts.stream()
              .filter(part -> ListedChecksum.of(part).isEmpty())
              .forEach(ExternalParts::remove);
        });
  }

  private Path interimPath(int number) {
    return withEnding(plan.partPath(number), interimEnding);
  }

  private static Path withEnding(Path part, String ending) {
    String name = String.valueOf(part.getFileName());
    return part.resolveSibling(name.substring(0, name.length() - ending.length()) + ending);
  }

  private static Path link(Path file, Path name) {
    try {
      try {
        return Files.createLink(name, file);
      } catch (FileSystemException | UnsupportedOperationException takenOrNoLinks) {
        return Files.copy(file, name, StandardCopyOption.COPY_ATTRIBUTES);
      }
    } catch (IOException e) {
      throw new AsdfIoException(name.toString(), e);
    }
  }

  private static void remove(Path unused) {
    try {
      Files.deleteIfExists(unused);
    } catch (IOException e) {
      // Nothing refers to it.
    }
  }

  @Override
  public void close() {
    parts.forEach(AtomicOutput::close);
    interimMain.close();
  }
}
