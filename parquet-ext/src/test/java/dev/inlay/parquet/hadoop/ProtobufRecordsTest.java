package dev.inlay.parquet.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Field;
import com.google.protobuf.SourceContext;
import com.google.protobuf.Type;
import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.proto.ProtoReadSupport;
import org.apache.parquet.proto.ProtoWriteSupport;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Uses a message that ships with Protobuf, so that no code has to be generated. */
class ProtobufRecordsTest {
  @ParameterizedTest
  @EnumSource
  void messagesWithListsEnumsAndSubmessagesComeBack(Layout layout, @TempDir Path folder)
      throws IOException {
    Path file = folder.resolve("file");
    List<Type> messages = IntStream.range(0, 500).mapToObj(ProtobufRecordsTest::message).toList();
    Records.write(
        InlayParquetWriter.builder(
                new ProtoWriteSupport<Type>(Type.class), new LocalOutputFile(file))
            .withLayout(layout)
            .withEmbedAll()
            .withRowGroupRowCountLimit(200),
        messages);

    List<Type> read = new ArrayList<>();
    try (InlayParquetReader<?> reader =
        Records.reader(file, new ProtoReadSupport<Type>()).build()) {
      // This read support hands out one builder, again and again.
      for (Object builder = reader.read(); builder != null; builder = reader.read()) {
        read.add(((Type.Builder) builder).build());
      }
      RecordCounters counters = reader.getCounters();
      assertThat(layout == Layout.STANDARD ? counters.standardPages() : counters.sandboxPages())
          .isPositive();
      assertThat(counters.stockRows()).isZero();
      assertThat(counters.fallbacks()).isZero();
    }
    assertThat(read).isEqualTo(messages);
  }

  private static Type message(int number) {
    Type.Builder type = Type.newBuilder().setName("type" + number);
    for (int field = 0; field < number % 4; field++) {
      type.addOneofs("choice" + field)
          .addFields(
              Field.newBuilder()
                  .setName("field" + field)
                  .setNumber(number)
                  .setPacked(field == 1)
                  .setKindValue(1 + number % 9));
    }
    if (number % 3 == 0) {
      type.setSourceContext(SourceContext.newBuilder().setFileName(number % 2 + ".proto"));
    }
    return type.build();
  }
}
