package dev.inlay.spark;

import static scala.jdk.javaapi.CollectionConverters.asJava;
import static scala.jdk.javaapi.CollectionConverters.asScala;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.QuotingUtils;
import org.apache.spark.sql.execution.PartitionedFileUtil;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.FilePartition;
import org.apache.spark.sql.execution.datasources.FileStatusWithMetadata;
import org.apache.spark.sql.execution.datasources.PartitionDirectory;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.apache.spark.sql.sources.Filter;
import org.apache.spark.sql.sources.In;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** The files in the partition folders that pass a query's filters. */
final class FileSelection {
  private final SparkSession session;
  private final FileIndex index;
  private final Seq<Expression> partitionFilters;
  private final List<PartitionDirectory> selected;

  FileSelection(SparkSession session, FileIndex index, Seq<Expression> partitionFilters) {
    this.session = session;
    this.index = index;
    this.partitionFilters = partitionFilters;
    Seq<Expression> noDataFilters = asScala(List.<Expression>of()).toSeq();
    this.selected = List.copyOf(asJava(index.listFiles(partitionFilters, noDataFilters)));
  }

  SparkSession session() {
    return session;
  }

  long sizeInBytes() {
    return selected.stream()
        .flatMap(folder -> asJava(folder.files()).stream())
        .mapToLong(FileStatusWithMetadata::getLen)
        .sum();
  }

  /** Cuts the files into byte ranges and packs those into tasks, by Spark's own settings. */
  List<FilePartition> split(StructType partitionColumns, List<Filter> runtimeFilters) {
    List<PartitionDirectory> folders = new ArrayList<>(selected);
    for (Filter filter : runtimeFilters) {
      if (filter instanceof In keys) {
        retain(folders, keys);
      }
    }
    long splitBytes = FilePartition.maxSplitBytes(session, asScala(folders).toSeq());
    List<PartitionedFile> splits = new ArrayList<>();
    for (PartitionDirectory folder : folders) {
      InternalRow values = project(folder.values(), partitionColumns);
      for (FileStatusWithMetadata file : asJava(folder.files())) {
        splits.addAll(
            asJava(PartitionedFileUtil.splitFiles(file, file.getPath(), true, splitBytes, values)));
      }
    }
    splits.sort(Comparator.comparingLong(PartitionedFile::length).reversed());
    return asJava(FilePartition.getFilePartitions(session, asScala(splits).toSeq(), splitBytes));
  }

  private void retain(List<PartitionDirectory> folders, In keys) {
    StructField[] columns = index.partitionSchema().fields();
    for (int position = 0; position < columns.length; position++) {
      if (QuotingUtils.quoteIfNeeded(columns[position].name()).equals(keys.attribute())) {
        int ordinal = position;
        DataType type = columns[position].dataType();
        Set<Object> wanted = new HashSet<>(Arrays.asList(keys.values()));
        folders.removeIf(
            folder ->
                !wanted.contains(
                    CatalystTypeConverters.convertToScala(
                        folder.values().get(ordinal, type), type)));
      }
    }
  }

  private InternalRow project(InternalRow values, StructType columns) {
    return new GenericInternalRow(
        Arrays.stream(columns.fields())
            .map(
                field ->
                    values.get(index.partitionSchema().fieldIndex(field.name()), field.dataType()))
            .toArray());
  }

  /** Equal for two reads of one table that select the same folders, so Spark can share work. */
  private List<Object> identity() {
    return List.of(index.partitionSchema(), selected);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof FileSelection that && identity().equals(that.identity());
  }

  @Override
  public int hashCode() {
    return index.hashCode();
  }

  @Override
  public String toString() {
    return "PartitionFilters: " + asJava(partitionFilters);
  }
}
