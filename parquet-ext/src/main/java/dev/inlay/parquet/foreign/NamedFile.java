package dev.inlay.parquet.foreign;

import java.io.IOException;
import org.apache.parquet.io.InputFile;

/**
 * An input that can reach the other files in its folder, as a sidecar must to find its original.
 * Local files and Hadoop's need not implement it.
 */
public interface NamedFile extends InputFile {
  /** The last part of the path. */
  String fileName();

  /**
   * The file of that name in the same folder.
   *
   * @throws java.nio.file.NoSuchFileException if there is none, here or when its length is asked
   */
  InputFile sibling(String fileName) throws IOException;
}
