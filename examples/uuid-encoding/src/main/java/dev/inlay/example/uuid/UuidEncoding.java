package dev.inlay.example.uuid;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.sandbox.DecoderModule;
import java.util.List;

/** Stores each lower-case UUID in 16 bytes instead of 36 characters. */
public final class UuidEncoding implements Encoding {
  private static final DecoderModule MODULE =
      DecoderModule.fromResource("uuid", UuidEncoding.class, "uuid.wasm");

  @Override
  public String name() {
    return "uuid";
  }

  @Override
  public boolean supports(ColumnType type) {
    return type.physical() == PhysicalType.BYTE_ARRAY;
  }

  @Override
  public DecoderModule module() {
    return MODULE;
  }

  @Override
  public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
    return new UuidEncoder();
  }
}
