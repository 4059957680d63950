package io.github.asdf4j.design;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The compiled modules of the project, and the types that they export to everyone. */
final class Modules {
  static final Path ROOT = Path.of(System.getProperty("project.root"));
  static final List<String> LIBRARIES =
      List.of("core", "compression", "schema", "astro", "convert");

  private Modules() {}

  static Path classes(String module) {
    return ROOT.resolve("asdf-" + module + "/target/classes");
  }

  static ModuleDescriptor descriptor(String module) {
    try {
      Path compiled = classes(module).resolve("module-info.class");
      return ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(compiled)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static List<String> exportedPackages(String module) {
    return descriptor(module).exports().stream()
        .filter(exports -> !exports.isQualified())
        .map(ModuleDescriptor.Exports::source)
        .toList();
  }

  static List<Class<?>> publicTypes(String module) throws IOException, ClassNotFoundException {
    List<Class<?>> types = new ArrayList<>();
    for (String name : exportedPackages(module)) {
      try (Stream<Path> files = Files.list(classes(module).resolve(name.replace('.', '/')))) {
        for (String file : files.map(path -> path.getFileName().toString()).toList()) {
          if (file.endsWith(".class")) {
            String type = name + "." + file.substring(0, file.lastIndexOf('.'));
            types.add(Class.forName(type, false, Modules.class.getClassLoader()));
          }
        }
      }
    }
    types.removeIf(type -> !isVisible(type));
    types.sort(Comparator.comparing(Class::getName));
    return types;
  }

  private static boolean isVisible(Class<?> type) {
    return Modifier.isPublic(type.getModifiers())
        && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
  }
}
