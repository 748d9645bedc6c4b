import com.google.gson.JsonArray;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.reader.FilterPredicate;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.row.PqList;
import dev.hardwood.row.PqMap;
import dev.hardwood.row.StructAccessor;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.schema.SchemaNode;
import dev.inlay.compat.readers.Adapter;
import dev.inlay.compat.readers.Task;
import dev.inlay.compat.readers.Values;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.jspecify.annotations.Nullable;

/** Hardwood's row reader. Hardwood needs Java 21, so a JDK that new runs this file from source. */
@NullMarked
public final class HardwoodAdapter implements Adapter {

  public static void main(String[] arguments) throws IOException {
    Adapter.serve(arguments, new HardwoodAdapter());
  }

  @Override
  public JsonArray run(Task task) throws IOException {
    try (ParquetFileReader file = ParquetFileReader.openAll(inputs(Path.of(task.path())))) {
      if (task.action() == Task.Action.COUNT) {
        return Values.count(file.getFileMetaData().numRows());
      }
      ParquetFileReader.RowReaderBuilder builder = file.buildRowReader();
      if (!task.columns().isEmpty()) {
        builder.projection(ColumnProjection.columns(task.columns().toArray(String[]::new)));
      }
      Task.Filter filter = task.filter();
      if (filter != null) {
        builder.filter(FilterPredicate.gtEq(filter.column(), filter.atLeast()));
      }
      JsonArray rows = new JsonArray();
      try (RowReader reader = builder.build()) {
        while (reader.hasNext()) {
          reader.next();
          rows.add(Values.array(row(reader, file.getFileSchema())));
        }
      }
      return rows;
    }
  }

  private static List<InputFile> inputs(Path path) throws IOException {
    try (Stream<Path> files = Files.walk(path)) {
      return InputFile.ofPaths(files.filter(Files::isRegularFile).sorted().toList());
    }
  }

  /** Hardwood returns an unsigned value in Java's signed type of the same width. */
  private static List<@Nullable Object> row(RowReader reader, FileSchema schema) {
    List<@Nullable Object> row = new ArrayList<>(fields(reader));
    for (int field = 0; field < row.size(); field++) {
      if (schema.getField(reader.getFieldName(field)) instanceof SchemaNode.PrimitiveNode leaf
          && leaf.logicalType() instanceof LogicalType.IntType type
          && !type.isSigned()
          && row.get(field) instanceof Number signed) {
        BigInteger range = BigInteger.ONE.shiftLeft(type.bitWidth());
        row.set(field, BigInteger.valueOf(signed.longValue()).mod(range));
      }
    }
    return row;
  }

  private static List<@Nullable Object> fields(StructAccessor struct) {
    return IntStream.range(0, struct.getFieldCount())
        .mapToObj(field -> plain(struct.getValue(struct.getFieldName(field))))
        .toList();
  }

  private static @Nullable Object plain(@Nullable Object value) {
    if (value instanceof StructAccessor struct) {
      return fields(struct);
    } else if (value instanceof PqList list) {
      return list.values().stream().map(HardwoodAdapter::plain).toList();
    } else if (value instanceof PqMap map) {
      return map.getEntries().stream().map(HardwoodAdapter::plain).toList();
    } else if (value instanceof PqMap.Entry entry) {
      return Arrays.asList(plain(entry.getKey()), plain(entry.getValue()));
    }
    return value;
  }
}
