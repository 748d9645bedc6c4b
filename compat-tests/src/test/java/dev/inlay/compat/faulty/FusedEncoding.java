package dev.inlay.compat.faulty;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Payload;
import dev.inlay.pages.sandbox.DecoderModule;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Stores required INT64 values as they are, behind a marker. Our writer would catch a faulty
 * decoder, so this one works until a page's marker is changed in the finished file. Then it fails
 * on reaching that page's row {@link #FAILING_ROW}.
 */
record FusedEncoding(DecoderModule module) implements Encoding {
  static final String NAME = "fused";
  static final int FAILING_ROW = 50;

  private static final String MARKER = "<marker>";

  /** The CRC-32 polynomial: adding it to a page, at any byte, leaves the page's CRC as it was. */
  private static final byte[] POLYNOMIAL = {0x41, 0x06, 0x71, (byte) 0xdb, 0x01};

  private static final String DECODER =
      """
      (module
        (memory (export "memory") 1)
        (func (export "inlay_abi_version") (result i32) (i32.const 1))
        (func (export "inlay_open") (param i32) (result i32) (i32.const 0))
        (func $decode (export "inlay_decode") (param $call i32) (result i32)
          (local $page i32) (local $first i32) (local $rows i32) (local $bytes i32)
          (local.set $page (i32.load offset=40 (local.get $call)))
          (local.set $first (i32.load offset=84 (local.get $call)))
          (local.set $rows (i32.load offset=88 (local.get $call)))
          (local.set $bytes (i32.mul (local.get $rows) (i32.const 8)))
          (if (i32.lt_u (i32.load offset=140 (local.get $call)) (local.get $bytes))
            (then (i32.store offset=144 (local.get $call) (local.get $bytes)) (return (i32.const 1))))
          (memory.copy
            (i32.load offset=136 (local.get $call))
            (i32.add (local.get $page) (i32.mul (i32.add (local.get $first) (i32.const 1)) (i32.const 8)))
            (local.get $bytes))
          (i32.store offset=148 (local.get $call) (local.get $rows))
          (i32.store offset=152 (local.get $call) (local.get $rows))
          (if (i32.and
                (i32.ne (i32.load8_u (local.get $page)) (i32.const %d))
                (i32.gt_u (i32.add (local.get $first) (local.get $rows)) (i32.const %d)))
            (then %s))
          (i32.const 0)))
      """;

  static FusedEncoding with(Fault fault) {
    String text = DECODER.formatted((int) MARKER.charAt(0), FAILING_ROW, fault.code);
    return new FusedEncoding(DecoderModule.of(NAME, Wat2Wasm.parse(text)));
  }

  /** Makes the decoder fail on the given pages, counted through the file. Checksums still hold. */
  static void lightFuses(byte[] file, int... pages) {
    String original = new String(file, ISO_8859_1);
    for (int page : pages) {
      int position = -1;
      for (int skipped = 0; skipped <= page; skipped++) {
        position = original.indexOf(MARKER, position + 1);
      }
      for (byte term : POLYNOMIAL) {
        file[position++] ^= term;
      }
    }
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public boolean supports(ColumnType type) {
    return type.equals(ColumnType.of(PhysicalType.INT64, 0, 0));
  }

  @Override
  public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
    return new ChunkEncoder() {
      @Override
      public Payload encodePage(ColumnVector page) {
        ByteBuffer bytes = ByteBuffer.allocate(MARKER.length() + page.dataLength());
        bytes
            .put(MARKER.getBytes(ISO_8859_1))
            .put(page.data(), page.dataOffset(), page.dataLength());
        return Payload.of(bytes.array());
      }

      @Override
      public Payload finishHead() {
        return Payload.EMPTY;
      }
    };
  }
}
