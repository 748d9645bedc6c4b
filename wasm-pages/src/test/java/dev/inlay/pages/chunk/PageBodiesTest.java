package dev.inlay.pages.chunk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.sandbox.DecoderPolicy;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PageBodiesTest {
  private static final ColumnType TYPE = ColumnType.of(PhysicalType.INT64, 0, 0);

  /** Version, features, hash, four type fields, rows and pages. */
  private static final int FIRST_TAG = 1 + 1 + 32 + 4 + 1 + 1;

  private EncodedChunk chunk;

  @BeforeEach
  void writeChunk() throws IOException {
    var column = new VectorBuilder(TYPE);
    column.addLong(0, 42);
    var writer = new ChunkWriter(TYPE, ChunkOptions.DEFAULT, page -> {});
    writer.append(column.view());
    chunk = writer.finish();
  }

  @Test
  void aHeadPageCarriesItsModuleOnlyWhenAsked() throws IOException {
    assertThat(parse(chunk.head().toBytes(chunk.module())).module()).isEqualTo(chunk.module());
    HeadPage lean = parse(chunk.head().toBytes(null));
    assertThat(lean.module()).isNull();
    assertThat(lean.decoderHash()).isEqualTo(chunk.module().hash());
    assertThat(lean.encodingTree()).hasToString("constant");
  }

  @Test
  void aLaterVersionOrFeatureIsNewerNotCorrupt() {
    for (int field = 0; field < 2; field++) {
      byte[] head = chunk.head().toBytes(null);
      head[field] = 2;
      assertThatThrownBy(() -> parse(head))
          .isInstanceOf(NewerFormatException.class)
          .hasMessageContaining("newer version");
    }
  }

  @Test
  void anUnknownTaggedFieldIsSkipped() throws IOException {
    byte[] head = chunk.head().toBytes(null);
    byte[] extended =
        new ByteOutput()
            .write(head, 0, FIRST_TAG)
            .writeVarint(900)
            .writeVarint(3)
            .write(new byte[3])
            .write(head, FIRST_TAG, head.length - FIRST_TAG)
            .toArray();
    new EncodedChunk(parse(extended), chunk.module(), chunk.pages(), 0)
        .replay(TYPE, page -> assertThat(page.getLong(0)).isEqualTo(42));
  }

  @Test
  void aModuleThatDoesNotMatchItsHashIsCorrupt() {
    byte[] head = chunk.head().toBytes(chunk.module());
    head[2]++;
    assertThatThrownBy(() -> parse(head).module())
        .isInstanceOf(CorruptDataException.class)
        .hasMessageContaining("hash");
  }

  @Test
  void aHeadPageThatEndsEarlyIsCorrupt() {
    byte[] head = chunk.head().toBytes(null);
    for (int length = 0; length < head.length - 2; length++) {
      byte[] cut = Arrays.copyOf(head, length);
      assertThatThrownBy(() -> parse(cut)).isInstanceOf(CorruptDataException.class);
    }
  }

  @Test
  void aChunkOfAnotherTypeIsRefused() {
    try (Sandbox sandbox = FileDecoders.of(chunk.module()).newSandbox()) {
      assertThatThrownBy(
              () ->
                  ChunkReader.open(
                      sandbox, ColumnType.of(PhysicalType.DOUBLE, 0, 0), chunk.head(), true))
          .isInstanceOf(CorruptDataException.class)
          .hasMessageContaining("the schema says");
    }
  }

  @Test
  void aPageReadAsStandardLevelsIsOneRunOfAnImpossibleLength() {
    byte[] body = chunk.pages().get(0).body();

    assertThat(body).startsWith(0xff, 0xff, 0xff, 0x7f, 2 * chunk.pages().get(0).slotCount());
    byte[] unguarded = body.clone();
    unguarded[0] = 0;
    assertThatThrownBy(() -> PageEnvelope.parse(ByteBuffer.wrap(unguarded)))
        .isInstanceOf(CorruptDataException.class);
  }

  @Test
  void declaredSizesAreCheckedBeforeAnythingIsAllocated() throws IOException {
    int slots = 60_000_000;
    byte[] guard = {-1, -1, -1, 0x7f};
    var tooManyValues =
        new ByteOutput()
            .write(guard)
            .writeVarint(2L * slots)
            .writeVarint(0)
            .writeVarint(slots)
            .writeVarint(0)
            .writeVarint(0)
            .writeByte(0);
    var bomb =
        new ByteOutput()
            .write(guard)
            .writeVarint(2)
            .writeVarint(0)
            .writeVarint(1)
            .writeVarint(0)
            .writeVarint(0)
            .writeByte(1)
            .writeVarint(100_000_000)
            .write(new byte[9]);
    try (Sandbox sandbox = FileDecoders.of(chunk.module()).newSandbox();
        ChunkReader reader = ChunkReader.open(sandbox, TYPE, chunk.head(), true)) {
      assertThatThrownBy(() -> reader.load(ByteBuffer.wrap(tooManyValues.toArray())))
          .hasMessageContaining("would decode to");
      assertThatThrownBy(() -> reader.load(ByteBuffer.wrap(bomb.toArray())))
          .hasMessageContaining("cannot expand to");
    }
  }

  @Test
  void offsetsThatTheHostKeepsCountAgainstTheReadersMemory() throws IOException {
    var type = ColumnType.of(PhysicalType.BYTE_ARRAY, 1, 2);
    var nulls = new VectorBuilder(type);
    for (int slot = 0; slot < 4_000_000; slot++) {
      nulls.addNull(Math.min(slot, 1), 1);
    }
    var writer = new ChunkWriter(type, ChunkOptions.DEFAULT, page -> {});
    writer.append(nulls.view());
    EncodedChunk list = writer.finish();
    // Enough for the levels in the sandbox, but not also for 16 MB of offsets beside it.
    SandboxLimits limits = SandboxLimits.DEFAULT.with(Limit.READER_MEMORY, 36 << 20);
    try (Sandbox sandbox =
            new FileDecoders(limits, DecoderPolicy.any(), hash -> list.module(), 0).newSandbox();
        ChunkReader reader = ChunkReader.open(sandbox, type, list.head(), true)) {
      reader.load(ByteBuffer.wrap(list.pages().get(0).body()));
      assertThatThrownBy(() -> reader.decode(0, 1))
          .hasMessageContainingAll("no memory for its output", "reader-memory");
    }
  }

  private static HeadPage parse(byte[] body) throws IOException {
    return HeadPage.parse(ByteBuffer.wrap(body));
  }
}
