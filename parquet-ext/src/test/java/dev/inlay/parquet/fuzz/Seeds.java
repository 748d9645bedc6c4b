package dev.inlay.parquet.fuzz;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.parquet.Layout;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.foreign.ForeignRange.Codec;
import dev.inlay.parquet.internal.format.Codecs;
import dev.inlay.parquet.internal.format.Extent;
import dev.inlay.parquet.internal.format.FileIndex;
import dev.inlay.parquet.internal.format.FileTail;
import dev.inlay.parquet.internal.format.IndexedChunk;
import dev.inlay.parquet.internal.format.OriginalEntry;
import dev.inlay.parquet.internal.format.RangeList;
import dev.inlay.parquet.internal.format.StoredPage;
import dev.inlay.parquet.internal.read.PageReader;
import dev.inlay.parquet.testing.InvertedEncoding;
import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.RandomTables;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tables;
import dev.inlay.parquet.testing.Tails;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.zip.DeflaterOutputStream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageTypeParser;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Sound inputs for each parser, for a fuzzer to start from. */
final class Seeds {
  static final int COLUMNS = 4;

  private static final String SCHEMA =
      """
      message m {
        required int32 n;
        optional binary text (STRING);
        optional group list (LIST) { repeated int64 array (TIMESTAMP(MICROS,true)); }
        optional fixed_len_byte_array(9) price (DECIMAL(20,2));
      }
      """;

  private final Map<Parsers, List<byte[]>> inputs = new EnumMap<>(Parsers.class);

  Seeds() throws IOException {
    Table table = RandomTables.table(MessageTypeParser.parseMessageType(SCHEMA), 20, new Random(1));
    for (WriteOptions layout : List.of(Tables.DUAL, Tables.COMPACT)) {
      addParts(
          Tables.write(
              table, InvertedEncoding.SOUND.on("n", layout).withEncoding("price", "standard")));
    }
    for (var version : ParquetProperties.WriterVersion.values()) {
      for (boolean dictionary : List.of(false, true)) {
        var properties =
            ParquetProperties.builder()
                .withWriterVersion(version)
                .withDictionaryEncoding(dictionary)
                .withPageWriteChecksumEnabled(false);
        WriteOptions options = Tables.STANDARD.withCodec(CompressionCodecName.UNCOMPRESSED);
        add(
            Parsers.FILE,
            Tables.write(table, options.withParquetProperties(properties.build())).bytes());
      }
    }
    byte[] text = "inlay ".repeat(20).getBytes(US_ASCII);
    for (String name : List.of("SNAPPY", "GZIP", "ZSTD", "LZ4", "LZ4_RAW")) {
      var codec = CompressionCodecName.valueOf(name).getParquetCompressionCodec();
      byte[] packed = Codecs.compress(codec, OptionalInt.empty(), text, 0, text.length);
      add(
          Parsers.CODEC,
          ByteBuffer.allocate(2 + packed.length)
              .put((byte) codec.getValue())
              .put((byte) text.length)
              .put(packed)
              .array());
    }
    add(Parsers.MODULE, InvertedEncoding.SOUND.wasm());
    addRanges(text);
  }

  private void addRanges(byte[] text) throws IOException {
    var zlib = new ByteArrayOutputStream();
    var xz = new ByteArrayOutputStream();
    try (var first = new DeflaterOutputStream(zlib);
        var second = new XZOutputStream(xz, new LZMA2Options(0))) {
      first.write(text);
      second.write(text);
    }
    addRange(Codec.ZLIB, zlib.toByteArray(), text.length);
    addRange(Codec.XZ, xz.toByteArray(), text.length);
    byte[] lz4 =
        Codecs.compress(CompressionCodec.LZ4_RAW, OptionalInt.empty(), text, 0, text.length);
    addRange(Codec.LZ4, lz4, text.length);

    var original = new OriginalEntry(4, 100, new byte[32], 0, "las");
    var chunk = new IndexedChunk(IndexedChunk.STANDARD, null, 0, 0, 0, null, null);
    add(
        Parsers.INDEX,
        FileIndex.toBytes(
            Layout.COMPACT, List.of(), Collections.nCopies(COLUMNS, chunk), original));
  }

  private void addRange(Codec codec, byte[] stored, int size) {
    int offset = 20;
    var range = new ForeignRange(offset, stored.length, codec, size);
    byte[] list = new RangeList(ByteBuffer.allocate(2), List.of(range), 0).toBytes();
    var input = ByteBuffer.allocate(offset + stored.length).put((byte) list.length).put(list);
    add(Parsers.RANGE_LIST, input.put(offset, stored).array());
  }

  private void addParts(MemoryFile file) throws IOException {
    FileTail tail = Tails.read(file);
    add(Parsers.FOOTER, file, tail.footerExtent());
    add(Parsers.INDEX, file, tail.trailer().index());

    for (int column = 0; column < COLUMNS; column++) {
      PageReader pages = Tails.copies(file, 0, column).inFooter().pages();
      for (StoredPage page = pages.nextStored(); page != null; page = pages.nextStored()) {
        var whole = new Extent(page.offset(), page.frame().length());
        add(Parsers.PAGE_HEADER, file, whole);
        if (page.frame().embedded()) {
          var body = new Extent(whole.end() - page.frame().bodyLength(), page.frame().bodyLength());
          add(page.frame().isDictionary() ? Parsers.HEAD_PAGE : Parsers.PAGE_ENVELOPE, file, body);
        }
      }
    }
  }

  private void add(Parsers parser, MemoryFile file, Extent part) {
    add(parser, Arrays.copyOfRange(file.bytes(), (int) part.offset(), (int) part.end()));
  }

  private void add(Parsers parser, byte[] input) {
    inputs.computeIfAbsent(parser, unused -> new ArrayList<>()).add(input);
  }

  List<byte[]> of(Parsers parser) {
    return inputs.get(parser);
  }

  /** Writes one folder for each parser into the given folder. */
  public static void main(String[] arguments) throws IOException {
    var seeds = new Seeds();
    for (Parsers parser : Parsers.values()) {
      Path folder = Files.createDirectories(Path.of(arguments[0], parser.name()));
      for (int i = 0; i < seeds.of(parser).size(); i++) {
        Files.write(folder.resolve("seed-" + i), seeds.of(parser).get(i));
      }
    }
  }
}
