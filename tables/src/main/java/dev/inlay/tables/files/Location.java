package dev.inlay.tables.files;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.ReadOptions;
import dev.inlay.tables.s3.S3Location;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.apache.parquet.io.InputFile;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder: on this machine, in S3, or behind a Hadoop URI. Local paths load neither Hadoop
 * nor the AWS SDK. {@code toString()} is the name to show in messages.
 */
public interface Location {
  /**
   * Reads {@code s3://...} as S3, any other {@code scheme://...} and {@code file:/...} as Hadoop
   * URIs, and the rest as paths. A {@code core-site.xml} that names a driver for {@code s3} keeps
   * it.
   */
  static Location of(String argument) {
    if (argument.startsWith(S3Location.PREFIX)
        && (Location.class.getResource("/core-site.xml") == null
            || !HadoopLocation.namesDriver("s3"))) {
      return S3Location.parse(argument);
    }
    return argument.matches("(?s)[A-Za-z][A-Za-z0-9+.-]+://.*|file:/.*")
        ? HadoopLocation.parse(argument)
        : new LocalLocation(Path.of(argument));
  }

  /** The last part of the path. */
  String name();

  /** The location of a {@code /}-separated path below this folder. */
  Location resolve(String relative);

  /** This location from the top down, without {@code .} and {@code ..}. Links stay as they are. */
  Location absolute();

  /** The folder that holds {@link #absolute}, or null at the top. */
  @Nullable Location parent();

  /** An absolute name that is the same for all spellings of, and links to, an existing file. */
  URI identity() throws IOException;

  boolean exists() throws IOException;

  boolean isFolder() throws IOException;

  long size() throws IOException;

  long modifiedMillis() throws IOException;

  /** A tag that changes whenever the file's content does, or null if its store has none. */
  default @Nullable String version() throws IOException {
    return null;
  }

  /**
   * This location for many questions about it and all below it. Where each would be a request, they
   * are answered from one listing, which does not see later changes.
   */
  default Location listed() throws IOException {
    return this;
  }

  /** This file, to be read whole and in its present {@link #version} alone. */
  default Location pinned() throws IOException {
    return this;
  }

  /** Everything directly in this folder, marker files included, sorted by name. */
  List<Location> children() throws IOException;

  /** Creates the folders above this location. */
  void createParents() throws IOException;

  /** Deletes one file or one empty folder, if it exists. */
  void delete() throws IOException;

  /**
   * Starts a file here, and creates the folders above it.
   *
   * @throws java.nio.file.FileAlreadyExistsException here or on commit, if one exists and must not
   *     be replaced
   */
  StagedOutput stage(boolean replace) throws IOException;

  /** Whether a file that is being replaced is there, old or new, at every moment. */
  boolean replacesAtomically() throws IOException;

  /** Removes the staged outputs that killed processes left in this folder. */
  void removeLeftovers();

  InputFile inputFile() throws IOException;

  /** Opens the Parquet file here. */
  default InlayFile open(ReadOptions options) throws IOException {
    return InlayFile.open(inputFile(), options);
  }

  InputStream newInputStream() throws IOException;
}
