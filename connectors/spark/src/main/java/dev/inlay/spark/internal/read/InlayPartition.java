package dev.inlay.spark.internal.read;

import java.util.List;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.sources.Filter;

/** One task's byte ranges, and the filters to read them with. */
public final class InlayPartition implements InputPartition {
  private static final long serialVersionUID = 1;

  final FilePartition files;
  final List<Filter> filters;

  public InlayPartition(FilePartition files, List<Filter> filters) {
    this.files = files;
    this.filters = filters;
  }

  @Override
  public String[] preferredLocations() {
    return files.preferredLocations();
  }
}
