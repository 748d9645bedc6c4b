package dev.inlay.cli.decoder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DecoderCommandTest {
  private static final Path SAMPLE =
      Path.of(System.getProperty("inlay.root"), "fixtures", "sample.parquet");
  private static final String WASM_HEADER = "0061736d01000000";

  @TempDir Path folder;

  @Test
  void extractsTheModuleOfAFileAndChecksIt() throws IOException {
    DecoderModule builtIn = Encodings.builtIn().automatic().get(0).module();
    Path file = folder.resolve("dual.parquet");
    Run.inlay("convert", SAMPLE, file).succeeded();

    List<String> written =
        Run.inlay("decoder", "extract", file, folder.resolve("new")).succeeded().lines();
    assertThat(written).hasSize(1);
    assertThat(Path.of(written.get(0))).hasBinaryContent(builtIn.bytes());
    assertThat(Run.inlay("decoder", "extract", file, folder.resolve("new")).succeeded().lines())
        .isEqualTo(written);

    Run check = Run.inlay("decoder", "check", written.get(0)).succeeded();
    assertThat(check.out()).contains(builtIn.hash().hex(), "inlay_decode", "module-bytes");
    assertThat(check.err()).isEmpty();
  }

  @Test
  void saysSoWhenAFileHasNoDecoders() {
    assertThat(Run.inlay("decoder", "extract", SAMPLE, folder).succeeded().err())
        .contains("no decoders");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void namesWhatIsWrongWithAModule() throws IOException {
    assertThat(check("text".getBytes(UTF_8)).failed(1)).contains("module.wasm", "WebAssembly");
    assertThat(check(new byte[2 << 20]).failed(1)).contains("module-bytes");
    String importsAFunction = "010401600000" + "020701016101620000";
    assertThat(check(hex(WASM_HEADER + importsAFunction)).failed(1)).contains("import");
    assertThat(check(module(2, 0)).failed(1)).contains("version 2");
  }

  @Test
  void warnsOfAFunctionTooLargeForTheJit() throws IOException {
    assertThat(check(module(1, 0)).succeeded().err()).isEmpty();
    assertThat(check(module(1, 1500)).succeeded().err()).contains("function 2", "JIT");
  }

  /** A decoder whose {@code inlay_decode} stores to memory this many times. */
  private static byte[] module(int version, int stores) {
    String exports =
        name("memory")
            + "0200"
            + name("inlay_abi_version")
            + "0000"
            + name("inlay_open")
            + "0001"
            + name("inlay_decode")
            + "0002";
    String code =
        sized("00410" + version + "0b")
            + sized("0041000b")
            + sized("00" + "20002000360200".repeat(stores) + "41000b");
    return hex(
        WASM_HEADER
            + ("01" + sized("02" + "6000017f" + "60017f017f"))
            + ("03" + sized("03000101"))
            + ("05" + sized("010001"))
            + ("07" + sized("04" + exports))
            + ("0a" + sized("03" + code)));
  }

  private static String name(String text) {
    return sized(HexFormat.of().formatHex(text.getBytes(UTF_8)));
  }

  /** Puts the length in front, as a two-byte LEB128 number. */
  private static String sized(String hex) {
    int length = hex.length() / 2;
    return "%02x%02x%s".formatted((length & 0x7f) | 0x80, length >> 7, hex);
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }

  private Run check(byte[] module) throws IOException {
    return Run.inlay("decoder", "check", Files.write(folder.resolve("module.wasm"), module));
  }
}
