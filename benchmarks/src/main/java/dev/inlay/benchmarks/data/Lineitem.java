package dev.inlay.benchmarks.data;

import io.trino.tpch.LineItem;
import io.trino.tpch.LineItemGenerator;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** The TPC-H lineitem table, with decimals as INT64. */
public final class Lineitem {
  public static final MessageType SCHEMA =
      MessageTypeParser.parseMessageType(
          """
          message lineitem {
            required int64 l_orderkey;
            required int64 l_partkey;
            required int64 l_suppkey;
            required int32 l_linenumber;
            required int64 l_quantity (DECIMAL(15,2));
            required int64 l_extendedprice (DECIMAL(15,2));
            required int64 l_discount (DECIMAL(15,2));
            required int64 l_tax (DECIMAL(15,2));
            required binary l_returnflag (STRING);
            required binary l_linestatus (STRING);
            required int32 l_shipdate (DATE);
            required int32 l_commitdate (DATE);
            required int32 l_receiptdate (DATE);
            required binary l_shipinstruct (STRING);
            required binary l_shipmode (STRING);
            required binary l_comment (STRING);
          }
          """);

  private Lineitem() {}

  static void generate(double scale, CompressionCodecName codec, Path output) throws IOException {
    try (ParquetWriter<Group> writer = StockFiles.writer(SCHEMA, codec, output)) {
      for (LineItem item : new LineItemGenerator(scale, 1, 1)) {
        writer.write(
            new SimpleGroup(SCHEMA)
                .append("l_orderkey", item.getOrderKey())
                .append("l_partkey", item.getPartKey())
                .append("l_suppkey", item.getSupplierKey())
                .append("l_linenumber", item.getLineNumber())
                .append("l_quantity", item.getQuantity() * 100)
                .append("l_extendedprice", item.getExtendedPriceInCents())
                .append("l_discount", item.getDiscountPercent())
                .append("l_tax", item.getTaxPercent())
                .append("l_returnflag", item.getReturnFlag())
                .append("l_linestatus", item.getStatus())
                .append("l_shipdate", item.getShipDate())
                .append("l_commitdate", item.getCommitDate())
                .append("l_receiptdate", item.getReceiptDate())
                .append("l_shipinstruct", item.getShipInstructions())
                .append("l_shipmode", item.getShipMode())
                .append("l_comment", item.getComment()));
      }
    }
  }
}
