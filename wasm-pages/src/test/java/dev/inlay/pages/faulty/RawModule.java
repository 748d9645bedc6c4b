package dev.inlay.pages.faulty;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.sandbox.DecoderModule;
import java.util.HexFormat;

/** Modules in hexadecimal, for what the text assembler will not write. */
final class RawModule {
  private RawModule() {}

  /** The preamble and then the given sections. */
  static DecoderModule of(String sections) {
    return DecoderModule.of(
        "faulty", HexFormat.of().parseHex("0061736d01000000" + sections.replace(" ", "")));
  }

  /**
   * A decoder that opens any chunk, with more functions of type {@code () -> ()}: locals, then
   * code.
   */
  static DecoderModule withFunctions(int count, String body) {
    return decoder(count, body, "00");
  }

  /** The same, with a table of 4,096 elements and segments that each set all of them. */
  static DecoderModule withElementSegments(int count) {
    return decoder(
        0, "", number(count) + ("00 41 00 0b" + number(4096) + "00".repeat(4096)).repeat(count));
  }

  private static DecoderModule decoder(int count, String body, String elements) {
    String exports =
        name("memory")
            + "02 00"
            + name("inlay_abi_version")
            + "00 00"
            + name("inlay_open")
            + "00 01"
            + name("inlay_decode")
            + "00 01";
    return of(
        "01"
            + sized("03 60 00 00  60 00 01 7f  60 01 7f 01 7f")
            + "03"
            + sized(number(count + 2) + "01 02" + "00".repeat(count))
            + "04"
            + sized("01 70 00" + number(4096))
            + "05"
            + sized("01 00 01")
            + "07"
            + sized("04" + exports)
            + "09"
            + sized(elements)
            + "0a"
            + sized(
                number(count + 2)
                    + sized("00 41 01 0b")
                    + sized("00 41 00 0b")
                    + sized(body + "0b").repeat(count)));
  }

  static String number(long value) {
    return HexFormat.of().formatHex(new ByteOutput().writeVarint(value).toArray());
  }

  private static String sized(String content) {
    return number(content.replace(" ", "").length() / 2) + content;
  }

  private static String name(String text) {
    return sized(HexFormat.of().formatHex(text.getBytes(US_ASCII)));
  }
}
