package dev.inlay.cli.convert;

import dev.inlay.cli.Streams;
import dev.inlay.cli.UsageException;
import dev.inlay.pages.authoring.ModuleReview;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.ForeignTable;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.tables.convert.Hashes;
import dev.inlay.tables.files.LocalLocation;
import java.io.Closeable;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** The built-in encodings and importers, and those in the jars given with {@code --plugin}. */
public record Plugins(Encodings encodings, URLClassLoader loader, String fingerprint)
    implements Closeable {
  private static final String SERVICE = "META-INF/services/" + Encoding.class.getName();
  private static final String IMPORTER_SERVICE =
      "META-INF/services/" + ForeignImporter.class.getName();

  public static Plugins load(List<Path> jars) throws IOException {
    List<URL> urls = new ArrayList<>();
    List<String> hashes = new ArrayList<>();
    boolean anyService = false;
    for (Path jar : jars) {
      hashes.add(Hashes.of(new LocalLocation(jar)));
      urls.add(jar.toUri().toURL());
      try (JarFile contents = new JarFile(jar.toFile())) {
        anyService |=
            contents.getEntry(SERVICE) != null || contents.getEntry(IMPORTER_SERVICE) != null;
      } catch (ZipException e) {
        throw new IOException(jar + " is not a jar", e);
      }
    }
    if (!jars.isEmpty() && !anyService) {
      throw new IOException(
          jars.get(0)
              + " registers no encoding or importer: it has no "
              + SERVICE
              + " or "
              + IMPORTER_SERVICE);
    }
    URLClassLoader loader =
        new URLClassLoader(urls.toArray(URL[]::new), Encoding.class.getClassLoader());
    try {
      return new Plugins(Encodings.load(loader), loader, hashes.toString());
    } catch (ServiceConfigurationError | LinkageError | IllegalArgumentException e) {
      loader.close();
      throw unloadable(e);
    }
  }

  private static IOException unloadable(Throwable failure) {
    String cause = failure.getCause() == null ? "" : ": " + failure.getCause().getMessage();
    return new IOException("cannot load a plugin: " + failure.getMessage() + cause, failure);
  }

  /** The importers of foreign files, plugins first. One that is named takes files of any name. */
  List<ForeignImporter> importers(@Nullable String format) throws IOException {
    List<ForeignImporter> all = new ArrayList<>();
    try {
      ServiceLoader.load(ForeignImporter.class, loader).forEach(all::add);
    } catch (ServiceConfigurationError | LinkageError e) {
      throw unloadable(e);
    }
    all.sort(Comparator.comparing(each -> !loader.equals(each.getClass().getClassLoader())));
    if (format == null) {
      return all;
    }
    for (ForeignImporter importer : all) {
      if (importer.name().equalsIgnoreCase(format)) {
        return List.of(new AnyName(importer));
      }
    }
    throw new UsageException(
        "--input-format: unknown format '%s'; the foreign ones are %s"
            .formatted(format, names(all)));
  }

  static String names(List<ForeignImporter> importers) {
    return String.join(", ", importers.stream().map(ForeignImporter::name).toList());
  }

  private record AnyName(ForeignImporter importer) implements ForeignImporter {
    @Override
    public String name() {
      return importer.name();
    }

    @Override
    public boolean recognizes(String fileName) {
      return !fileName.endsWith(WrapOptions.SIDECAR_SUFFIX);
    }

    @Override
    public ForeignTable open(ForeignFile file, @Nullable String table) throws IOException {
      return importer.open(file, table);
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
