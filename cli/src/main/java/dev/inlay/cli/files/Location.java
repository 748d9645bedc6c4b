package dev.inlay.cli.files;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.io.InputFile;

/**
 * A file or folder, on this machine or behind a Hadoop URI. Local paths never load Hadoop. {@code
 * toString()} is the name to show in messages.
 */
public sealed interface Location permits LocalLocation, HadoopLocation {
  /** Reads {@code scheme://...} and {@code file:/...} as Hadoop URIs, and the rest as paths. */
  static Location of(String argument) {
    return argument.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+://.*|file:/.*")
        ? HadoopLocation.parse(argument)
        : new LocalLocation(Path.of(argument));
  }

  /** The last part of the path. */
  String name();

  /** The location of a {@code /}-separated path below this folder. */
  Location resolve(String relative);

  /** An absolute name that is the same for all spellings of, and links to, an existing file. */
  URI identity() throws IOException;

  boolean exists() throws IOException;

  boolean isFolder() throws IOException;

  long size() throws IOException;

  long modifiedMillis() throws IOException;

  /** Everything directly in this folder, marker files included, sorted by name. */
  List<Location> children() throws IOException;

  /** Creates the folders above this location. */
  void createParents() throws IOException;

  InputFile inputFile() throws IOException;

  InputStream newInputStream() throws IOException;
}
