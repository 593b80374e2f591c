package bench;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jboss.jandex.ClassInfo;
import org.jboss.jandex.CompositeIndex;
import org.jboss.jandex.IndexView;
import org.jboss.jandex.Indexer;

/** Prints the types named after the first argument, a class path, and all their subtypes. */
public final class JandexDriver {
  public static void main(String[] args) {
    // Jandex has no threads of its own, so each core indexes some of the jars.
    IndexView index = CompositeIndex.create(Requests.files(args[0]).parallelStream().map(JandexDriver::index).collect(Collectors.toList()));
    for (int i = 1; i < args.length; i++) {
      ClassInfo type = index.getClassByName(args[i]);
      System.out.println(type.name());
      for (ClassInfo subtype : type.isInterface() ? index.getAllKnownImplementations(args[i]) : index.getAllKnownSubclasses(args[i])) {
        System.out.println(subtype.name());
      }
    }
  }

  private static IndexView index(File jar) {
    Indexer indexer = new Indexer();
    try (ZipFile zip = new ZipFile(jar)) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().endsWith(".class")) {
          try (InputStream in = zip.getInputStream(entry)) {
            indexer.index(in);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return indexer.complete();
  }
}
