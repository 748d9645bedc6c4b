package dev.inlay.pages.testkit;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.Goal;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.pages.chunk.ChunkWriter;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.pages.encoding.Payload;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Fuzzes the built-in decoders with changed payloads, which no checksum stops. Each must end in an
 * answer or in our own exception. {@code inlay.contract.rounds} makes it run longer.
 */
class DamagedPagesTest {
  private static final int ROUNDS = 2 * Integer.getInteger("inlay.contract.rounds", 100);

  @ParameterizedTest
  @CsvSource({
    "geometry, BYTE_ARRAY",
    "spelled, BYTE_ARRAY",
    "substrings, BYTE_ARRAY",
    "bins, INT64",
    "bins, INT32",
    "grid, DOUBLE",
    "short-float, FLOAT"
  })
  @Timeout(600)
  void aChangedPageIsReadOrRefused(String name, PhysicalType physical) throws IOException {
    ColumnType type = ColumnType.of(physical, 0, 1);
    var encoding = new Damaging(Encodings.builtIn().named(name, type));
    int refused = 0;
    for (int seed = 0; seed < ROUNDS; seed++) {
      var random = new Random(seed * 0x9e3779b97f4a7c15L);
      ColumnVector column =
          RandomColumns.of(
              type, 1 + random.nextInt(700), ContentValues.of(name, type, random), random);
      Goal goal = random.nextBoolean() ? Goal.SIZE : Goal.SPEED;
      encoding.random = random;
      var writer =
          new ChunkWriter(
              type, ChunkOptions.of(goal).withCandidates(List.of(encoding)), page -> {});
      try {
        writer.append(column);
        writer.finish();
      } catch (InlayException expected) {
        refused++;
      }
    }
    assertTrue(refused > ROUNDS / 2, "the writer's check refused only " + refused);
  }

  /** Changes some bytes of each page. Its decoder has another hash, and so the ordinary grant. */
  private static final class Damaging implements Encoding {
    private static final byte[] CUSTOM_SECTION = {0, 2, 1, 'x'};

    private final Encoding sound;
    private final DecoderModule module;
    Random random;

    Damaging(Encoding sound) {
      this.sound = sound;
      byte[] wasm = sound.module().bytes();
      ByteBuffer longer = ByteBuffer.allocate(wasm.length + CUSTOM_SECTION.length);
      module = DecoderModule.of("damaging", longer.put(wasm).put(CUSTOM_SECTION).array());
    }

    @Override
    public String name() {
      return module.name();
    }

    @Override
    public boolean supports(ColumnType type) {
      return sound.supports(type);
    }

    @Override
    public DecoderModule module() {
      return module;
    }

    @Override
    public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
      return newEncoder(type, samplePages, Goal.SPEED);
    }

    @Override
    public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages, Goal goal) {
      ChunkEncoder encoder = sound.newEncoder(type, samplePages, goal);
      return new ChunkEncoder() {
        @Override
        public Payload encodePage(ColumnVector page) {
          return damaged(encoder.encodePage(page));
        }

        @Override
        public Payload finishHead() {
          Payload head = encoder.finishHead();
          return random.nextInt(4) == 0 ? damaged(head) : head;
        }
      };
    }

    /** Headers come first, so early bytes are the likelier to change. */
    private Payload damaged(Payload payload) {
      byte[] bytes = payload.bytes();
      for (int changes = 1 + random.nextInt(3); changes > 0; changes--) {
        int at = random.nextInt(bytes.length) >> random.nextInt(5);
        bytes[at] ^= (byte) (1 + random.nextInt(255));
      }
      return payload;
    }
  }
}
