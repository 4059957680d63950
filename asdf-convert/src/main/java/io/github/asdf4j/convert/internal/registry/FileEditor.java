package io.github.asdf4j.convert.internal.registry;

import io.github.asdf4j.Asdf;
import io.github.asdf4j.AsdfFile;
import io.github.asdf4j.MismatchException;
import io.github.asdf4j.Node;
import io.github.asdf4j.ReadOptions;
import io.github.asdf4j.WriteOptions;
import io.github.asdf4j.astro.internal.fits.EmbeddedTree;
import io.github.asdf4j.astro.internal.fits.FitsContainer;
import io.github.asdf4j.convert.internal.fits.FitsRewrite;
import io.github.asdf4j.internal.file.OpenFile;
import io.github.asdf4j.internal.io.FileVersion;
import io.github.asdf4j.internal.text.Faults;
import java.nio.file.Path;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;

/** Saves a change to the tree of a file, be it ASDF or FITS with ASDF inside. */
public final class FileEditor {
  private FileEditor() {}

  /** The caller has held the file's lock since before it was opened. */
  public static void save(
      AsdfFile file,
      Path path,
      UnaryOperator<Node> change,
      ReadOptions options,
      DoubleConsumer progress) {
    EmbeddedTree embedded = ((OpenFile) file).container().map(FitsContainer::editable).orElse(null);
    if (embedded == null) {
      Asdf.write(
          change.apply(file.tree()),
          path,
          WriteOptions.defaults()
              .withVerify(options.verify())
              .withThreads(options.threads())
              .withProgress(progress));
      return;
    }
    FileVersion version = FileVersion.of(path);
    Node edited = change.apply(embedded.tree());
    try {
      FitsRewrite.save(embedded, edited, path, version, progress);
    } catch (MismatchException e) {
      throw Faults.at(e, path.toString());
    }
  }
}
