package dev.inlay.parquet.internal.record;

import dev.inlay.parquet.internal.format.Footer;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.hadoop.ParquetInputFormat;
import org.apache.parquet.hadoop.api.InitContext;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;

/** What a {@link ReadSupport} wants from one file: its columns, and who makes records of them. */
record RecordProjection<T>(MessageColumnIO columns, RecordMaterializer<T> materializer) {
  static <T> RecordProjection<T> of(
      ReadSupport<T> support, Footer footer, ParquetReadOptions options) {
    MessageType schema = footer.schema().messageType();
    return of(
        support,
        new FileMetaData(schema, footer.keyValues(), footer.metadata().created_by),
        options);
  }

  static <T> RecordProjection<T> of(
      ReadSupport<T> support, FileMetaData file, ParquetReadOptions options) {
    ParquetConfiguration configuration = options.getConfiguration();
    for (String key : options.getPropertyNames()) {
      configuration.set(key, options.getProperty(key));
    }
    Map<String, String> metadata = file.getKeyValueMetaData();
    Map<String, Set<String>> metadataSets = new HashMap<>();
    metadata.forEach((key, value) -> metadataSets.put(key, Collections.singleton(value)));
    MessageType schema = file.getSchema();
    ReadSupport.ReadContext context =
        support.init(new InitContext(configuration, metadataSets, schema));
    RecordMaterializer<T> materializer =
        support.prepareForRead(configuration, metadata, schema, context);
    boolean strictTypes = options.isEnabled(ParquetInputFormat.STRICT_TYPE_CHECKING, true);
    MessageColumnIO columns =
        new ColumnIOFactory(file.getCreatedBy())
            .getColumnIO(context.getRequestedSchema(), schema, strictTypes);
    return new RecordProjection<>(columns, materializer);
  }

  /** The leaves that are both wanted and in the file. */
  Set<ColumnPath> paths() {
    return columns.getLeaves().stream()
        .map(leaf -> ColumnPath.get(leaf.getFieldPath()))
        .collect(Collectors.toSet());
  }
}
