package dev.inlay.parquet.internal.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.parquet.Layout;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageHeader;
import org.junit.jupiter.api.Test;

class FramingTest {
  private static final String HASH = "ab".repeat(32);
  private static final String DECODERS = "0123" + HASH + "04b960";
  private static final String ENTRY = "010100" + "030c" + "44332211" + "88776655" + "00000000";

  private static ByteBuffer hex(String digits) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(digits));
  }

  private static FileIndex index(String digits) throws IOException {
    return FileIndex.parse(
        hex(digits), Trailer.of(Layout.COMPACT, 20_000, new byte[0], new byte[0]), 1, 1);
  }

  @Test
  void theIndexIsAsInTheSpecificationsExample() throws IOException {
    var chunk = new IndexedChunk(0, null, 0x11223344, 0x55667788, 0, null, null);
    var module = new FileIndex.StoredModule(hex(HASH).array(), new Extent(4, 12_345));
    String example = "0002" + DECODERS + "0212" + "11" + ENTRY;

    assertThat(FileIndex.toBytes(Layout.COMPACT, List.of(module), List.of(chunk)))
        .isEqualTo(hex(example).array());
    assertThat(index(example).chunk(0, 0)).isEqualTo(chunk);
    assertThat(index(example).modules().get(0).headPage()).isEqualTo(module.headPage());
  }

  @Test
  void unknownTagsAreSkipped() throws IOException {
    FileIndex index = index("0002" + "6302ffff" + DECODERS + "0215" + "14" + "6301ff" + ENTRY);

    assertThat(index.chunk(0, 0).columnIndexCrc()).isEqualTo(0x11223344);
  }

  @Test
  void anUnknownFeatureIsNewerAndNotCorrupt() {
    assertThatThrownBy(() -> index("08ffff"))
        .isInstanceOf(NewerFormatException.class)
        .hasMessageContaining("bit 3");
  }

  @Test
  void anEmbeddedPageHeaderCarriesThePrivateEncodingAndACrc() throws IOException {
    byte[] body = {1, 2, 3};
    byte[] header = PageFrame.opaquePageHeader(body, 77);

    PageFrame frame = PageFrame.parse(ByteBuffer.wrap(header));

    assertThat(frame.embedded()).isTrue();
    assertThat(frame.valueCount()).isEqualTo(77);
    assertThat(frame.body(ByteBuffer.wrap(body))).isEqualTo(ByteBuffer.wrap(body));
    assertThatThrownBy(() -> frame.body(hex("010204"))).hasMessageContaining("CRC");
    assertThat(PageFrame.parse(ByteBuffer.wrap(PageFrame.headPageHeader(body))).isDictionary())
        .isTrue();
    for (int length = 0; length < header.length; length++) {
      assertThat(PageFrame.parseIfWhole(ByteBuffer.wrap(header, 0, length))).isNull();
    }
  }

  @Test
  void theShortcutForOpaqueHeadersAgreesWithThriftOnEveryChangedByte() {
    byte[] header = PageFrame.opaquePageHeader(new byte[70_000], 8192);
    assertThat(OpaqueHeader.read(ByteBuffer.wrap(header))).isNotNull();
    for (int at = 0; at < header.length; at++) {
      for (int value = 0; value < 256; value++) {
        byte[] changed = Arrays.copyOf(header, header.length + 40);
        changed[at] = (byte) value;
        // The first field's id in its long form, which only Thrift reads.
        ByteBuffer longForm = ByteBuffer.allocate(changed.length + 1).put(hex("0502"));
        longForm.put(changed, 1, changed.length - 1).flip();
        var bytes = ByteBuffer.wrap(changed);
        PageHeader quick = OpaqueHeader.read(bytes);
        if (quick == null) {
          assertThat(bytes.position()).isZero();
        } else {
          assertThat(assertDoesNotThrow(() -> PageFrame.parse(longForm)))
              .isEqualTo(new PageFrame(quick, true, bytes.position() + 1));
        }
      }
    }
  }

  @Test
  void thriftCannotDeclareMoreThanItHoldsOrNestWithoutEnd() {
    byte[] listsInLists = new byte[1 << 20];
    Arrays.fill(listsInLists, (byte) 0x19);
    listsInLists[0] = (byte) 0x99;

    for (ByteBuffer hostile : List.of(hex("19fcffffff7f00"), ByteBuffer.wrap(listsInLists))) {
      assertThatThrownBy(() -> Thrift.read(new OffsetIndex(), hostile))
          .isInstanceOf(CorruptDataException.class);
    }
  }
}
