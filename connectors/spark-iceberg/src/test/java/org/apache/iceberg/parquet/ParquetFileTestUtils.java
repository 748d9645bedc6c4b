package org.apache.iceberg.parquet;

import org.apache.iceberg.shaded.org.apache.parquet.io.InputFile;
import org.apache.iceberg.shaded.org.apache.parquet.io.OutputFile;

/** Iceberg's test kit calls a class of this name, which its jars do not hold. */
public final class ParquetFileTestUtils {
  private ParquetFileTestUtils() {}

  public static InputFile file(org.apache.iceberg.io.InputFile input) {
    return ParquetIO.file(input);
  }

  public static OutputFile file(org.apache.iceberg.io.OutputFile output) {
    return ParquetIO.file(output);
  }
}
