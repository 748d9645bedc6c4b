package dev.inlay.spark.internal.iceberg;

import java.io.IOException;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;

/** A file of Iceberg's storage. Iceberg's caller, not ours, says whether it may replace another. */
record StreamedOutput(org.apache.iceberg.io.OutputFile file, boolean overwrites)
    implements OutputFile {
  @Override
  public PositionOutputStream create(long blockSizeHint) {
    org.apache.iceberg.io.PositionOutputStream stream =
        overwrites ? file.createOrOverwrite() : file.create();
    return new DelegatingPositionOutputStream(stream) {
      @Override
      public long getPos() throws IOException {
        return stream.getPos();
      }
    };
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
    return create(blockSizeHint);
  }

  @Override
  public boolean supportsBlockSize() {
    return false;
  }

  @Override
  public long defaultBlockSize() {
    return 0;
  }

  @Override
  public String getPath() {
    return file.location();
  }
}
