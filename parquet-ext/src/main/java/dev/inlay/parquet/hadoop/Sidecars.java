package dev.inlay.parquet.hadoop;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.foreign.WrapOptions;
import dev.inlay.parquet.foreign.WrappedOriginal;
import dev.inlay.parquet.internal.format.EncryptedFileException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.hadoop.util.HadoopInputFile;

/** Lets a folder of foreign files and their sidecars be read as Parquet files. */
public final class Sidecars {
  private Sidecars() {}

  /** Leaves out each file whose sidecar is listed too. Only such pairs of names cost a request. */
  static List<FileStatus> withoutOriginals(List<FileStatus> files, Configuration configuration)
      throws IOException {
    Map<String, FileStatus> byPath = new HashMap<>();
    files.forEach(file -> byPath.put(file.getPath().toString(), file));
    List<FileStatus> kept = new ArrayList<>();
    for (FileStatus file : files) {
      FileStatus namesake = byPath.get(file.getPath() + WrapOptions.SIDECAR_SUFFIX);
      if (namesake == null || !namesake.isFile() || !isSidecar(namesake, configuration)) {
        kept.add(file);
      }
    }
    return kept;
  }

  /** Whether a Parquet file takes its values from an original beside it. */
  public static boolean isSidecar(FileStatus file, Configuration configuration) throws IOException {
    var input = HadoopInputFile.fromStatus(file, configuration);
    try (InlayFile opened = InlayFile.open(input)) {
      return opened.original().filter(WrappedOriginal::beside).isPresent();
    } catch (EncryptedFileException notWrapped) {
      return false;
    }
  }
}
