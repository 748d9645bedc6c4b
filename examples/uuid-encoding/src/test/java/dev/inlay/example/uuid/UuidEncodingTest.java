package dev.inlay.example.uuid;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.VectorBuilder;
import dev.inlay.pages.chunk.ChunkOptions;
import dev.inlay.pages.chunk.ChunkWriter;
import dev.inlay.pages.chunk.EncodedChunk;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.pages.testkit.EncodingContract;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class UuidEncodingTest extends EncodingContract {
  private static final ColumnType TEXT = ColumnType.of(PhysicalType.BYTE_ARRAY, 0, 0);

  @Override
  protected Encoding encoding() {
    return new UuidEncoding();
  }

  /** UUIDs, near misses, and the kit's own awkward values. */
  @Override
  protected Supplier<byte[]> values(ColumnType type, Random random) {
    Supplier<byte[]> awkward = super.values(type, random);
    int oddOneIn = 3 + random.nextInt(100);
    return () ->
        switch (random.nextInt(oddOneIn)) {
          case 0 -> awkward.get();
          case 1 -> uuid(random).toUpperCase(Locale.ROOT).getBytes(US_ASCII);
          case 2 -> uuid(random).replaceFirst("-", "0").getBytes(US_ASCII);
          default -> uuid(random).getBytes(US_ASCII);
        };
  }

  @Test
  void isSmallerThanEveryGeneralEncodingWithItsDecoderCounted() throws IOException {
    Random random = new Random(1);
    VectorBuilder ids = column(() -> uuid(random));
    EncodedChunk ours = write(ids, List.of(encoding()));
    for (String name : Encodings.builtIn().names(TEXT)) {
      EncodedChunk theirs = write(ids, List.of(Encodings.builtIn().named(name, TEXT)));
      if (!name.equals("spelled")) {
        assertThat(size(ours) + ours.module().storedSize()).as(name).isLessThan(size(theirs));
      }
    }
  }

  @Test
  void isChosenAutomaticallyForUuidsAndNothingElse() throws IOException {
    Random random = new Random(2);
    List<Encoding> automatic = Encodings.installed().automatic();
    assertThat(write(column(() -> uuid(random)), automatic).module())
        .isEqualTo(encoding().module());
    assertThat(write(column(() -> "city " + random.nextInt(50)), automatic).module())
        .isNotEqualTo(encoding().module());
  }

  private static String uuid(Random random) {
    byte[] name = new byte[16];
    random.nextBytes(name);
    return UUID.nameUUIDFromBytes(name).toString();
  }

  private static VectorBuilder column(Supplier<String> values) {
    var column = new VectorBuilder(TEXT);
    for (int row = 0; row < 20_000; row++) {
      byte[] value = values.get().getBytes(US_ASCII);
      column.addBytes(0, value, 0, value.length);
    }
    return column;
  }

  private static EncodedChunk write(VectorBuilder column, List<Encoding> candidates)
      throws IOException {
    var writer = new ChunkWriter(TEXT, ChunkOptions.DEFAULT.withCandidates(candidates), page -> {});
    writer.append(column.view());
    return writer.finish();
  }

  private static long size(EncodedChunk chunk) {
    return chunk.head().toBytes(null).length
        + chunk.pages().stream().mapToLong(page -> page.body().length).sum();
  }
}
