package dev.inlay.parquet.testing;

import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.ScanBuilder;
import dev.inlay.parquet.hadoop.InlayGroupReader;
import dev.inlay.parquet.hadoop.InlayInputFormat;
import dev.inlay.parquet.hadoop.InlayParquetReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.util.HadoopInputFile;

/** The ways to read a file through Hadoop. Each reads all columns and gives the first, an INT64. */
public enum Road {
  SCAN,
  SCAN_ON_THREADS,
  RECORDS,
  RECORDS_WITHOUT_BLOOM_FILTERS,
  INPUT_FORMAT;

  /** The values in ascending order. The filter may be null. */
  public List<Long> read(Path file, FilterPredicate filter) throws Exception {
    List<Long> values = Collections.synchronizedList(new ArrayList<>());
    read(
        new org.apache.hadoop.fs.Path(file.toUri()), new Configuration(false), filter, values::add);
    Collections.sort(values);
    return values;
  }

  public void read(
      org.apache.hadoop.fs.Path file,
      Configuration hadoop,
      FilterPredicate filter,
      LongConsumer out)
      throws Exception {
    HadoopInputFile input = HadoopInputFile.fromPath(file, hadoop);
    switch (this) {
      case SCAN, SCAN_ON_THREADS -> scan(input, filter, out);
      case RECORDS, RECORDS_WITHOUT_BLOOM_FILTERS -> records(input, filter, out);
      case INPUT_FORMAT -> task(input, filter, out);
    }
  }

  private void scan(HadoopInputFile input, FilterPredicate filter, LongConsumer out)
      throws IOException {
    try (InlayFile file = InlayFile.open(input)) {
      ScanBuilder builder = filter == null ? file.scan() : file.scan().filter(filter);
      try (Scan scan = builder.build()) {
        scan.forEach(
            this == SCAN ? 1 : 4,
            batch -> {
              for (int row = 0; row < batch.rowCount(); row++) {
                out.accept(batch.column(0).getLong(row));
              }
            });
      }
    }
  }

  private void records(HadoopInputFile input, FilterPredicate filter, LongConsumer out)
      throws IOException {
    InlayParquetReader.Builder<Group> builder =
        InlayGroupReader.builder(input)
            .withFilter(filter == null ? FilterCompat.NOOP : FilterCompat.get(filter))
            .useBloomFilter(this == RECORDS);
    try (ParquetReader<Group> reader = builder.build()) {
      for (Group record = reader.read(); record != null; record = reader.read()) {
        out.accept(record.getLong(0, 0));
      }
    }
  }

  private static void task(HadoopInputFile input, FilterPredicate filter, LongConsumer out)
      throws IOException, InterruptedException {
    var job = new Configuration(input.getConfiguration());
    if (filter != null) {
      InlayInputFormat.setFilterPredicate(job, filter);
    }
    var split = new FileSplit(input.getPath(), 0, input.getLength(), null);
    var task = new TaskAttemptContextImpl(job, new TaskAttemptID());
    try (RecordReader<Void, Group> reader =
        new InlayInputFormat<>(GroupReadSupport.class).createRecordReader(split, task)) {
      reader.initialize(split, task);
      while (reader.nextKeyValue()) {
        out.accept(reader.getCurrentValue().getLong(0, 0));
      }
    }
  }
}
