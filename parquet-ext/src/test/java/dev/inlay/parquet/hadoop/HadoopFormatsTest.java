package dev.inlay.parquet.hadoop;

import static dev.inlay.parquet.hadoop.Records.hadoopPath;
import static dev.inlay.parquet.hadoop.Records.ids;
import static dev.inlay.parquet.hadoop.Records.orders;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.lt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.inlay.pages.DecoderException;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.hadoop.example.GroupWriteSupport;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HadoopFormatsTest {
  @TempDir Path folder;

  @Test
  void localJobFiltersAMixedFolderIntoCompactFiles() throws Exception {
    Path input = Files.createDirectory(folder.resolve("input"));
    for (Layout layout : Layout.values()) {
      Records.write(Records.writer(input.resolve(layout.name()), layout), orders(400));
    }
    var configuration = new Configuration();
    configuration.set("mapreduce.framework.name", "local");
    configuration.set("hadoop.tmp.dir", folder.resolve("scratch").toString());
    configuration.set(
        "mapreduce.jobtracker.staging.root.dir", folder.resolve("staging").toString());
    configuration.setInt(Job.COMPLETION_POLL_INTERVAL_KEY, 50);
    configuration.set(InlayConfiguration.LAYOUT, "compact");
    GroupWriteSupport.setSchema(Records.ORDERS, configuration);
    InlayInputFormat.setFilterPredicate(configuration, lt(longColumn("id"), 100L));
    Job job = Job.getInstance(configuration);
    job.setMapperClass(Mapper.class);
    job.setNumReduceTasks(0);
    job.setInputFormatClass(InlayInputFormat.class);
    InlayInputFormat.setReadSupportClass(job, GroupReadSupport.class);
    InlayInputFormat.addInputPath(job, hadoopPath(input));
    job.setOutputFormatClass(InlayOutputFormat.class);
    InlayOutputFormat.setWriteSupportClass(job, GroupWriteSupport.class);
    Path output = folder.resolve("output");
    InlayOutputFormat.setOutputPath(job, hadoopPath(output));

    assertThat(job.waitForCompletion(false)).isTrue();

    assertThat(job.getCounters().findCounter(InlayInputFormat.Counter.SANDBOX_PAGES).getValue())
        .isPositive();
    assertThat(job.getCounters().findCounter(InlayInputFormat.Counter.FALLBACKS).getValue())
        .isZero();
    assertThat(job.getCounters().findCounter(InlayInputFormat.Counter.STANDARD_PAGES).getValue())
        .isPositive();
    assertThat(job.getCounters().findCounter(InlayInputFormat.Counter.STOCK_ROWS).getValue())
        .isZero();
    assertThat(output.resolve("_SUCCESS")).exists();
    for (int part = 0; part < 3; part++) {
      Path file = output.resolve("part-m-0000" + part + ".parquet");
      assertThat(Records.text(Records.readInSandbox(Records.reader(file))))
          .isEqualTo(Records.text(orders(100)));
      try (InlayFile opened = InlayFile.open(file)) {
        assertThat(opened.layout()).isEqualTo(Layout.COMPACT);
      }
    }
  }

  @Test
  void splitsOfOneByteGiveEachCompactRowOnce() throws IOException {
    Path file = threeRowGroups(Layout.COMPACT);
    var reading = new Reading(Records.configuration());
    List<Long> rows = new ArrayList<>();
    for (long start = 0, length = Files.size(file); start < length; start++) {
      rows.addAll(reading.range(file, start, start + 1));
    }
    assertThat(rows).containsExactly(0L, 1L, 2L, 3L, 4L, 5L);
  }

  @Test
  void everySplitPointGivesEachDualRowOnce() throws IOException {
    Path file = threeRowGroups(Layout.DUAL);
    long length = Files.size(file);
    var reading = new Reading(Records.configuration());
    List<Integer> rowsBeforeCut =
        LongStream.rangeClosed(0, length)
            .parallel()
            .mapToObj(
                cut -> {
                  List<Long> rows = reading.range(file, 0, cut);
                  int before = rows.size();
                  rows.addAll(reading.range(file, cut, length));
                  assertThat(rows).as("cut at %d", cut).containsExactly(0L, 1L, 2L, 3L, 4L, 5L);
                  return before;
                })
            .toList();
    assertThat(rowsBeforeCut).isSorted().containsOnly(0, 2, 4, 6);
  }

  @ParameterizedTest
  @EnumSource
  void splitsPlannedFromFootersGiveEachRowOnce(Layout layout) throws Exception {
    Path file = folder.resolve("file");
    Records.write(Records.writer(file, layout).withRowGroupRowCountLimit(200), orders(1000));
    Job job = Job.getInstance(Records.configuration());
    InlayInputFormat.setTaskSideMetaData(job, false);
    InlayInputFormat.setReadSupportClass(job, GroupReadSupport.class);
    InlayInputFormat.addInputPath(job, hadoopPath(file));
    job.getConfiguration().setLong("mapred.max.split.size", 100);
    List<InputSplit> splits = new InlayInputFormat<Group>().getSplits(job);
    List<Long> rows = new ArrayList<>();
    for (InputSplit split : splits) {
      rows.addAll(new Reading(job.getConfiguration()).split(split));
    }
    assertThat(splits).hasSizeGreaterThan(1);
    assertThat(rows).isEqualTo(ids(orders(1000)));
  }

  @Test
  void decoderPolicyReachesTheTasks() throws Exception {
    Path file = folder.resolve("file");
    Records.write(Records.writer(file, Layout.DUAL), orders(10));
    var split = new FileSplit(hadoopPath(file), 0, Files.size(file), null);
    Configuration configuration = Records.configuration();
    configuration.set(InlayConfiguration.DECODERS, "none");
    assertThat(new Reading(configuration).split(split)).hasSize(10);
    configuration.setBoolean(InlayConfiguration.STRICT, true);
    assertThatThrownBy(() -> new Reading(configuration).split(split))
        .isInstanceOf(DecoderException.class);
  }

  @Test
  void outputFormatHonoursParquetKeys() throws Exception {
    Path file = folder.resolve("file");
    Configuration configuration = Records.configuration();
    GroupWriteSupport.setSchema(Records.ORDERS, configuration);
    configuration.setInt("parquet.block.row.count.limit", 300);
    configuration.setInt("parquet.page.row.count.limit", 100);
    configuration.setBoolean("parquet.enable.dictionary#city", false);
    configuration.setLong("parquet.bloom.filter.expected.ndv#id", 300);
    configuration.set("parquet.compression#price", "zstd");
    RecordWriter<Void, Group> writer =
        new InlayOutputFormat<>(new GroupWriteSupport())
            .getRecordWriter(configuration, hadoopPath(file), CompressionCodecName.SNAPPY);
    for (Group order : orders(500)) {
      writer.write(null, order);
    }
    writer.close(null);

    assertThat(Records.readInSandbox(Records.reader(file))).hasSize(500);
    try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
      assertThat(reader.getRowGroups())
          .extracting(BlockMetaData::getRowCount)
          .containsExactly(300L, 200L);
      List<ColumnChunkMetaData> chunks = reader.getRowGroups().get(0).getColumns();
      assertThat(chunks)
          .extracting(chunk -> chunk.getCodec().name())
          .containsExactly("SNAPPY", "SNAPPY", "ZSTD", "SNAPPY");
      assertThat(reader.readOffsetIndex(chunks.get(0)).getPageCount()).isEqualTo(3);
      assertThat(reader.readBloomFilter(chunks.get(0))).isNotNull();
      assertThat(chunks.get(1).hasDictionaryPage()).isFalse();
    }
  }

  private Path threeRowGroups(Layout layout) throws IOException {
    Path file = folder.resolve("file");
    var schema = MessageTypeParser.parseMessageType("message m { required int64 id; }");
    Records.write(
        Records.writer(file, layout).withType(schema).withRowGroupRowCountLimit(2), orders(6));
    return file;
  }

  private static final class Reading {
    private final InlayInputFormat<Group> format = new InlayInputFormat<>(GroupReadSupport.class);
    private final TaskAttemptContextImpl task;

    Reading(Configuration configuration) {
      task = new TaskAttemptContextImpl(configuration, new TaskAttemptID());
    }

    List<Long> range(Path file, long start, long end) {
      return assertDoesNotThrow(
          () -> split(new FileSplit(hadoopPath(file), start, end - start, null)));
    }

    List<Long> split(InputSplit split) throws IOException, InterruptedException {
      List<Long> rows = new ArrayList<>();
      try (RecordReader<Void, Group> reader = format.createRecordReader(split, task)) {
        reader.initialize(split, task);
        while (reader.nextKeyValue()) {
          rows.add(reader.getCurrentValue().getLong("id", 0));
        }
        assertThat(reader.getProgress()).isEqualTo(1);
      }
      return rows;
    }
  }
}
