package dev.inlay.parquet.testing;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.pages.encoding.Payload;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.WriteOptions;
import java.util.HexFormat;
import java.util.List;

/** Encodings that exist only in tests: required INT32 values with their bits inverted. */
public enum InvertedEncoding {
  SOUND,
  /** Its decoder has a filter that passes no row. */
  BROKEN_FILTER,
  /** Its encoder forgets to invert. */
  BROKEN_ENCODER;

  private static final String DECODE =
      "01027f" // two locals: the output's size, and a position
          + "2000280258 410274 2101" // size = 4 * row_count
          + "200028028c01 2001 49 0440" // if values.size < size:
          + "2000 2001 36029001 41010f 0b" //   values.needed = size, return NEED_SPACE
          + "0340 200028028801 2002 6a" // loop: at values.data + position,
          + "2000280228 2000280254 410274 6a 2002 6a" //   from the page there,
          + "280200 417f73 360200" //   store the inverse
          + "2002 41046a 2202 2001 49 0d00 0b" //   until position reaches size
          + "2000 2000280258 36029401" // slot_count = row_count
          + "2000 2000280258 36029801 4100 0b"; // value_count = row_count, return OK

  /** The options, with this encoding forced on a column. */
  public WriteOptions on(String column, WriteOptions options) {
    return options
        .withEncodings(Encodings.builtIn().with(new Named(this)))
        .withEncoding(column, "inverted");
  }

  private record Named(InvertedEncoding variant) implements Encoding {
    @Override
    public String name() {
      return "inverted";
    }

    @Override
    public boolean supports(ColumnType type) {
      return type.equals(ColumnType.of(PhysicalType.INT32, 0, 0));
    }

    @Override
    public DecoderModule module() {
      return DecoderModule.of(name(), variant.wasm());
    }

    @Override
    public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
      return new ChunkEncoder() {
        @Override
        public Payload encodePage(ColumnVector page) {
          byte[] bytes = page.copy().data();
          for (int i = 0; variant != BROKEN_ENCODER && i < bytes.length; i++) {
            bytes[i] = (byte) ~bytes[i];
          }
          return Payload.of(bytes);
        }

        @Override
        public Payload finishHead() {
          return Payload.EMPTY;
        }
      };
    }
  }

  public byte[] wasm() {
    String exports =
        export("memory", "0200")
            + export("inlay_abi_version", "0000")
            + export("inlay_open", "0001")
            + export("inlay_decode", "0002");
    String module =
        "0061736d01000000"
            + ("01" + sized("02 6000017f 60017f017f"))
            + ("03" + sized("03 00 01 01"))
            + ("05" + sized("01 00 01"))
            + ("07"
                + sized(
                    this == BROKEN_FILTER
                        ? "05" + exports + export("inlay_filter", "0001")
                        : "04" + exports))
            + ("0a" + sized("03" + sized("00 4101 0b") + sized("00 4100 0b") + sized(DECODE)));
    return HexFormat.of().parseHex(module);
  }

  private static String export(String name, String target) {
    return sized(HexFormat.of().formatHex(name.getBytes(US_ASCII))) + target;
  }

  /** Puts the length, which is under 128, before some bytes. */
  private static String sized(String hex) {
    String digits = hex.replace(" ", "");
    return "%02x".formatted(digits.length() / 2) + digits;
  }
}
