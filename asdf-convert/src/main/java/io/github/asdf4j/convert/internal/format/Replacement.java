package io.github.asdf4j.convert.internal.format;

import io.github.asdf4j.ArrayStorage;
import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfException;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.AsdfIoException;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.NdArray;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.UnsupportedFeatureException;
import io.github.asdf4j.astro.AbacusCatalog;
import io.github.asdf4j.astro.Column;
import io.github.asdf4j.astro.Scan;
import io.github.asdf4j.astro.Table;
import io.github.asdf4j.convert.internal.table.Provenance;
import io.github.asdf4j.convert.internal.tree.InputFiles;
import io.github.asdf4j.internal.array.Origin;
import io.github.asdf4j.internal.array.StridedArray;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.layout.FileBlock;
import io.github.asdf4j.internal.tree.TreeNode;
import io.github.asdf4j.spi.Location;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Decides, before any work is done, whether an output may replace what has its name. */
public final class Replacement {
  private Replacement() {}

  /** For an output that holds less than its input, and so never replaces any of it. */
  public static void check(Location input, Node tree, Path target, boolean replace) {
    InputFiles.protect(input, tree, target);
    requireFree(target, replace);
  }

  /** For an output that holds a part of a tree. */
  public static void check(Node tree, Path target) {
    if (TreeNode.of(tree).document() instanceof OpenFile file && file.path() != null) {
      InputFiles.protect(Location.of(file.path()), file.tree(), target);
    }
  }

  /** For the output of a table. Its columns may be computed, as those of a catalogue are. */
  public static void check(Table table, Path target) {
    if (Files.exists(target)) {
      check(table.metadata(), target);
      table.columns().forEach(column -> check(column.values(), target));
      checkForCatalog(target, ReadOptions.defaults());
    }
  }

  /** For the output of a scan, which opens each source to learn its files. */
  public static void check(Scan scan, Path target) {
    if (!Files.exists(target)) {
      return;
    }
    for (Scan.Source source : scan.sources()) {
      protect(source.name(), target);
      Scan.Opened opened = source.open();
      try {
        check(opened.tree(), target);
        check(opened.table().metadata(), target);
        for (Column column : opened.table().columns()) {
          try {
            check(column.values(), target);
          } catch (UnsupportedFeatureException | MismatchException unreadable) {
            // It stops only a scan that uses it.
          }
        }
      } finally {
        opened.release().run();
      }
    }
    checkForCatalog(target, ReadOptions.defaults());
  }

  /** For the output of an array, which knows the names of its files. */
  public static void check(NdArray array, Path target) {
    Origin origin = ((StridedArray) array).origin();
    protect(origin.file(), target);
    if (origin.storage() instanceof FileBlock block) {
      protect(block.payload().name(), target);
    }
  }

  private static void protect(String name, Path target) {
    try {
      Path input = target.getFileSystem().getPath(name);
      if (Files.isRegularFile(input)) {
        InputFiles.protect(Location.of(input), Node.of(Map.of()), target);
      }
    } catch (InvalidPathException notAFile) {
      // A source of the caller's own can have any name.
    }
  }

  /** A conversion replaces its input only by an ASDF file that holds all of it. */
  public static void check(Conversion conversion, boolean isFaithful) {
    Input input = conversion.input();
    Path target = conversion.target();
    if (isFaithful
        && input.location().path().filter(path -> InputFiles.isSame(path, target)).isPresent()) {
      requireFree(target, conversion.replace());
      return;
    } else if (conversion.encoding().storage() == ArrayStorage.EXTERNAL) {
      externalFiles(target)
          .forEach(part -> InputFiles.protect(input.location(), input.root().node(), part));
    }
    check(input.location(), input.root().node(), target, conversion.replace());
  }

  /** A catalogue is read from many files in several folders, so they are known by their content. */
  public static void checkForCatalog(Path target, ReadOptions options) {
    if (Files.isRegularFile(target) && isAbacusProduct(target, options)) {
      throw new IllegalArgumentException(
          target + " is an Abacus file, and replacing it could lose data; choose another output");
    }
  }

  /** The files that external storage could replace: for out.asdf, out0000.asdf and so on. */
  private static List<Path> externalFiles(Path target) {
    String stem = String.valueOf(target.getFileName()).replaceFirst("\\.[^.]*$", "");
    Pattern name = Pattern.compile(Pattern.quote(stem) + "\\d{4,}\\.asdf");
    try (Stream<Path> files = Files.list(target.resolveSibling(""))) {
      return files
          .filter(file -> name.matcher(String.valueOf(file.getFileName())).matches())
          .toList();
    } catch (IOException e) {
      throw new AsdfIoException(target.toString(), e);
    }
  }

  private static boolean isAbacusProduct(Path path, ReadOptions options) {
    try (AsdfFile file = Asdf.open(path, options)) {
      Node tree = file.tree();
      return !Provenance.isRecordedIn(tree)
          && tree.find("/data").filter(data -> data.tag().isEmpty()).isPresent()
          && (tree.find("/header/SimName").or(() -> tree.find("/header/BoxSize")).isPresent()
              || AbacusCatalog.productOf(tree).isPresent());
    } catch (AsdfException notAsdf) {
      return false;
    }
  }

  private static void requireFree(Path target, boolean replace) {
    if (!replace && Files.isRegularFile(target)) {
      throw new AsdfIoException(
          target.toString(), new FileAlreadyExistsException(target.toString()));
    }
  }
}
