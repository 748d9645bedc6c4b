package dev.inlay.benchmarks.data;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.WriteOptions;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.schema.Type;

/** The default encoding, with a custom section added to its decoder to give it another hash. */
final class UnseenEncoding implements Encoding {
  /** Section 0, 2 bytes long, with the one-letter name "x". */
  private static final byte[] CUSTOM_SECTION = {0, 2, 1, 'x'};

  private final Encoding builtIn = Encodings.builtIn().automatic().get(0);
  private final DecoderModule module;

  private UnseenEncoding() {
    byte[] wasm = builtIn.module().bytes();
    ByteBuffer changed = ByteBuffer.allocate(wasm.length + CUSTOM_SECTION.length);
    module = DecoderModule.of(name(), changed.put(wasm).put(CUSTOM_SECTION).array());
  }

  static WriteOptions forceOnLineitem(WriteOptions options) {
    var encoding = new UnseenEncoding();
    WriteOptions forced = options.withEncodings(Encodings.builtIn().with(encoding));
    for (Type column : Lineitem.SCHEMA.getFields()) {
      forced = forced.withEncoding(column.getName(), encoding.name());
    }
    return forced;
  }

  @Override
  public String name() {
    return "unseen";
  }

  @Override
  public boolean supports(ColumnType type) {
    return builtIn.supports(type);
  }

  @Override
  public DecoderModule module() {
    return module;
  }

  @Override
  public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
    return builtIn.newEncoder(type, samplePages);
  }
}
