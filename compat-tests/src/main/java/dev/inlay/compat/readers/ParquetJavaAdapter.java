package dev.inlay.compat.readers;

import com.google.gson.JsonArray;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** parquet-java's record reader, through calls that link against every release from 1.8 on. */
public final class ParquetJavaAdapter implements Adapter {
  private final Configuration configuration = new Configuration();

  public static void main(String[] arguments) throws IOException {
    Adapter.serve(arguments, new ParquetJavaAdapter());
  }

  @Override
  public JsonArray run(Task task) throws IOException {
    Path path = new Path(task.path());
    return switch (task.action()) {
      case READ -> read(path, task);
      case COUNT -> count(path);
      case MERGE_FOOTERS -> count(summarize(path, new Path(task.output())));
      case REWRITE -> throw new AssertionError("Rewrites use the current parquet-java, in process");
    };
  }

  private static JsonArray rows(ParquetReader<Group> reader) throws IOException {
    JsonArray rows = new JsonArray();
    for (Group record = reader.read(); record != null; record = reader.read()) {
      rows.add(Values.array(GroupValues.fields(record)));
    }
    return rows;
  }

  private JsonArray read(Path path, Task task) throws IOException {
    ParquetReader.Builder<Group> builder =
        ParquetReader.builder(new Projection(task.columns()), path).withConf(configuration);
    Task.Filter filter = task.filter();
    if (filter != null) {
      builder.withFilter(
          FilterCompat.get(
              FilterApi.gtEq(FilterApi.longColumn(filter.column()), filter.atLeast())));
    }
    try (ParquetReader<Group> reader = builder.build()) {
      return rows(reader);
    }
  }

  private JsonArray count(Path file) throws IOException {
    List<BlockMetaData> rowGroups = ParquetFileReader.readFooter(configuration, file).getBlocks();
    return Values.count(rowGroups.stream().mapToLong(BlockMetaData::getRowCount).sum());
  }

  /** The summary file must sit beside the files that it describes, so this works on a copy. */
  private Path summarize(Path folder, Path copy) throws IOException {
    FileSystem files = FileSystem.getLocal(configuration).getRawFileSystem();
    FileUtil.copy(files, folder, files, copy, false, configuration);
    ParquetFileWriter.writeMetadataFile(
        configuration,
        copy,
        ParquetFileReader.readAllFootersInParallel(configuration, files.getFileStatus(copy)));
    return new Path(copy, ParquetFileWriter.PARQUET_METADATA_FILE);
  }

  private static final class Projection extends GroupReadSupport {
    private final List<String> columns;

    Projection(List<String> columns) {
      this.columns = columns;
    }

    @Override
    public ReadContext init(InitContext context) {
      MessageType schema = context.getFileSchema();
      List<Type> fields = new ArrayList<>(schema.getFields());
      fields.removeIf(field -> !columns.isEmpty() && !columns.contains(field.getName()));
      return new ReadContext(new MessageType(schema.getName(), fields));
    }
  }
}
