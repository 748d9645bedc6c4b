package dev.inlay.parquet.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.ReadSupport;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** A small table of orders, and short ways to write and read records with both libraries. */
public final class Records {
  static final MessageType ORDERS =
      MessageTypeParser.parseMessageType(
          """
          message order {
            required int64 id;
            required binary city (STRING);
            optional double price;
            repeated int32 items;
          }
          """);

  private Records() {}

  static Group order(long id) {
    Group order = new SimpleGroup(ORDERS).append("id", id).append("city", "city-" + id % 7);
    if (id % 5 != 0) {
      order.append("price", id * 0.25);
    }
    for (int item = 0; item < id % 3; item++) {
      order.append("items", (int) (id % 100) + item);
    }
    return order;
  }

  static List<Group> orders(int count) {
    return LongStream.range(0, count).mapToObj(Records::order).toList();
  }

  /** Without Hadoop's default files, which are slow to parse, or its checksum files. */
  static Configuration configuration() {
    var configuration = new Configuration(false);
    configuration.setClass("fs.file.impl", RawLocalFileSystem.class, RawLocalFileSystem.class);
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    return configuration;
  }

  static org.apache.hadoop.fs.Path hadoopPath(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }

  static InlayGroupWriter.Builder writer(Path file, Layout layout) {
    return InlayGroupWriter.builder(new LocalOutputFile(file))
        .withConf(configuration())
        .withType(ORDERS)
        .withEmbedAll()
        .withLayout(layout);
  }

  static ExampleParquetWriter.Builder stockWriter(Path file) {
    return ExampleParquetWriter.builder(new LocalOutputFile(file))
        .withConf(configuration())
        .withType(ORDERS);
  }

  static InlayParquetReader.Builder<Group> reader(Path file) {
    return reader(file, new GroupReadSupport());
  }

  static <T> InlayParquetReader.Builder<T> reader(Path file, ReadSupport<T> support) {
    return InlayParquetReader.builder(support, new LocalInputFile(file)).withConf(configuration());
  }

  static ParquetReader.Builder<Group> stockReader(Path file) {
    return stockReader(file, new GroupReadSupport());
  }

  static <T> ParquetReader.Builder<T> stockReader(Path file, ReadSupport<T> support) {
    return new ParquetReader.Builder<T>(new LocalInputFile(file), new PlainParquetConfiguration()) {
      @Override
      protected ReadSupport<T> getReadSupport() {
        return support;
      }
    }.withConf(configuration());
  }

  /** Switches each of the four kinds of pruning on or off, by the lowest bits of {@code mask}. */
  static <T> ParquetReader.Builder<T> pruning(ParquetReader.Builder<T> reader, int mask) {
    return reader
        .useStatsFilter((mask & 1) != 0)
        .useDictionaryFilter((mask & 2) != 0)
        .useBloomFilter((mask & 4) != 0)
        .useColumnIndexFilter((mask & 8) != 0);
  }

  /** Returns the closed writer. */
  public static <T> ParquetWriter<T> write(ParquetWriter.Builder<T, ?> builder, List<T> records)
      throws IOException {
    try (ParquetWriter<T> writer = builder.build()) {
      for (T record : records) {
        writer.write(record);
      }
      return writer;
    }
  }

  public static <T> List<T> read(ParquetReader.Builder<T> builder) throws IOException {
    return drain(builder.build());
  }

  /** Also requires that the sandbox ran, and that nothing stood in for it. */
  public static <T> List<T> readInSandbox(InlayParquetReader.Builder<T> builder)
      throws IOException {
    InlayParquetReader<T> reader = builder.build();
    List<T> records = drain(reader);
    assertThat(reader.getCounters().sandboxPages()).isPositive();
    assertThat(reader.getCounters().fallbacks()).isZero();
    return records;
  }

  /** Also requires that Inlay decoded the pages, in the way that the layout calls for. */
  public static <T> List<T> readByScan(InlayParquetReader.Builder<T> builder, Layout layout)
      throws IOException {
    if (layout != Layout.STANDARD) {
      return readInSandbox(builder);
    }
    InlayParquetReader<T> reader = builder.build();
    List<T> records = drain(reader);
    assertThat(reader.getCounters().standardPages()).isPositive();
    assertThat(reader.getCounters().stockRows()).isZero();
    return records;
  }

  static <T> List<T> drain(ParquetReader<T> reader) throws IOException {
    try (reader) {
      List<T> records = new ArrayList<>();
      for (T record = reader.read(); record != null; record = reader.read()) {
        records.add(record);
      }
      return records;
    }
  }

  /** Groups have no equality of their own. */
  static List<String> text(List<Group> groups) {
    return groups.stream().map(Group::toString).toList();
  }

  static List<Long> ids(List<Group> orders) {
    return orders.stream().map(order -> order.getLong("id", 0)).toList();
  }
}
