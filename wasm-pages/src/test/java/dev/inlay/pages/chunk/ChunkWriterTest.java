package dev.inlay.pages.chunk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.cascade.BuiltInEncoding;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.pages.encoding.Payload;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ChunkWriterTest {
  private static final ColumnType LONGS = ColumnType.of(PhysicalType.INT64, 0, 0);
  private static final ColumnType STRINGS = ColumnType.of(PhysicalType.BYTE_ARRAY, 0, 0);

  @Test
  void anEncoderThatChangesOneValueFailsTheWrite() throws IOException {
    var column = new VectorBuilder(LONGS);
    new Random(1).longs(1000).forEach(value -> column.addLong(0, value));
    var writer =
        new ChunkWriter(
            LONGS, ChunkOptions.DEFAULT.withCandidates(List.of(new Careless())), page -> {});
    writer.append(column.view());
    assertThatThrownBy(writer::finish)
        .isInstanceOf(DecoderException.class)
        .hasMessageContaining("does not give back the values");
  }

  @Test
  void pagesDependOnTheRowsAloneAndLineUpAtMultiplesOfTheRowLimit() throws IOException {
    var random = new Random(2);
    var column = new VectorBuilder(STRINGS);
    for (int row = 0; row < 1000; row++) {
      column.addBytes(0, new byte[5000], 0, random.nextInt(50) == 0 ? 5000 : random.nextInt(100));
    }
    ChunkOptions options = ChunkOptions.DEFAULT.withPageRows(128).withPageBytes(4000);
    var whole =
        new ChunkWriter(
            STRINGS,
            options,
            page -> assertThat(page.rowCount() == 1 || page.dataLength() <= 4000).isTrue());
    whole.append(column.view());
    var pieces = new ChunkWriter(STRINGS, options, page -> {});
    for (int from = 0; from < 1000; from += 8) {
      var piece = new VectorBuilder(STRINGS);
      piece.addSlots(column.view(), from, from + 8);
      pieces.append(piece.view());
    }
    List<EncodedPage> pages = whole.finish().pages();
    assertThat(pieces.finish().pages()).usingRecursiveComparison().isEqualTo(pages);
    assertThat(pages).extracting(EncodedPage::firstRow).contains(0L, 128L, 256L, 896L);
  }

  @Test
  void aWrongNameListsTheEncodingsThatSuitTheColumn() {
    assertThatThrownBy(() -> Encodings.builtIn().named("fsst", LONGS))
        .hasMessageContainingAll("does not suit", "delta", "standard")
        .hasMessageNotContaining("prefix");
    assertThatThrownBy(() -> Encodings.builtIn().named("zip", STRINGS))
        .hasMessageContainingAll("no encoding named zip", "fsst");
  }

  /** The built-in encoder, with one bit of each page flipped. */
  private static final class Careless implements Encoding {
    @Override
    public String name() {
      return "careless";
    }

    @Override
    public boolean supports(ColumnType type) {
      return true;
    }

    @Override
    public DecoderModule module() {
      return BuiltInEncoding.AUTO.module();
    }

    @Override
    public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
      ChunkEncoder sound = BuiltInEncoding.AUTO.newEncoder(type, samplePages);
      return new ChunkEncoder() {
        @Override
        public Payload encodePage(ColumnVector page) {
          Payload payload = sound.encodePage(page);
          payload.bytes()[payload.bytes().length / 2] ^= 1;
          return payload;
        }

        @Override
        public Payload finishHead() {
          return sound.finishHead();
        }
      };
    }
  }
}
