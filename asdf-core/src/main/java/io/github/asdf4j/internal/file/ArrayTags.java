package io.github.asdf4j.internal.file;

import io.github.asdf4j.internal.plugin.ArrayTag;
import io.github.asdf4j.internal.tree.Tags;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Finds the plug-in for an array tag. */
public final class ArrayTags {
  private ArrayTags() {}

  /** Loaded when the first tag from outside the standard is met. */
  private static final class Installed {
    static final List<ArrayTag> ALL =
        ServiceLoader.load(ArrayTag.class, ArrayTag.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
  }

  public static List<ArrayTag> all() {
    return Installed.ALL;
  }

  static @Nullable ArrayTag find(String tag) {
    if (!tag.startsWith("tag:stsci.edu:") && !tag.startsWith(Tags.YAML)) {
      for (ArrayTag plugIn : Installed.ALL) {
        if (plugIn.tags().contains(tag)) {
          return plugIn;
        }
      }
    }
    return null;
  }
}
