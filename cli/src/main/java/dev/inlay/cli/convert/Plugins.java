package dev.inlay.cli.convert;

import dev.inlay.cli.Streams;
import dev.inlay.pages.authoring.ModuleReview;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.tables.convert.Hashes;
import dev.inlay.tables.files.LocalLocation;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.jar.JarFile;
import java.util.zip.ZipException;

/** The built-in encodings, and those in the jars given with {@code --plugin}. */
public record Plugins(Encodings encodings, URLClassLoader loader, String fingerprint)
    implements Closeable {
  private static final String SERVICE = "META-INF/services/" + Encoding.class.getName();

  public static Plugins load(List<Path> jars) throws IOException {
    List<URL> urls = new ArrayList<>();
    List<String> hashes = new ArrayList<>();
    boolean anyService = false;
    for (Path jar : jars) {
      hashes.add(Hashes.of(new LocalLocation(jar)));
      urls.add(jar.toUri().toURL());
      try (JarFile contents = new JarFile(jar.toFile())) {
        anyService |= contents.getEntry(SERVICE) != null;
      } catch (ZipException e) {
        throw new IOException(jar + " is not a jar", e);
      }
    }
    if (!jars.isEmpty() && !anyService) {
      throw new IOException(jars.get(0) + " registers no encoding: it has no " + SERVICE);
    }
    URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), Encoding.class.getClassLoader());
    try {
      return new Plugins(Encodings.load(loader), loader, hashes.toString());
    } catch (ServiceConfigurationError | LinkageError | IllegalArgumentException e) {
      loader.close();
      String cause = e.getCause() == null ? "" : ": " + e.getCause().getMessage();
      throw new IOException("cannot load a plugin: " + e.getMessage() + cause, e);
    }
  }

  /** Warns of what is wrong with the plugins' decoders, or slows them down. */
  public void review(Streams streams) throws IOException {
    for (Encoding encoding : encodings.all()) {
      if (Encodings.builtIn().all().contains(encoding)) {
        continue;
      }
      ModuleReview review = ModuleReview.of(encoding.module());
      String decoder = "the decoder of " + encoding.name() + ": ";
      review.faults().forEach(fault -> streams.warn(decoder + fault));
      for (String slow : review.slowFunctions()) {
        streams.warn(
            decoder
                + slow
                + ", so readers will only interpret it; 'inlay decoder prepare' splits it");
      }
    }
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
