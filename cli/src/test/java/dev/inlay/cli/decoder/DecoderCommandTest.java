package dev.inlay.cli.decoder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.cli.Run;
import dev.inlay.pages.ColumnType;
import dev.inlay.pages.ColumnVector;
import dev.inlay.pages.encoding.ChunkEncoder;
import dev.inlay.pages.encoding.Encoding;
import dev.inlay.pages.encoding.Encodings;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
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
    assertThat(check(new byte[17 << 20]).failed(1)).contains("module-bytes");
    String importsAFunction = "010401600000" + "020701016101620000";
    Run importing = check(hex(WASM_HEADER + importsAFunction));
    assertThat(importing.exitCode()).isEqualTo(1);
    assertThat(importing.err()).hasLineCount(5).contains("imports a.b", "memory", "inlay_decode");
    assertThat(check(module(2, 0)).failed(1)).contains("version 2");
  }

  @Test
  void warnsOfAFunctionTooLargeForTheJit() throws IOException {
    assertThat(check(module(1, 0)).succeeded().err()).isEmpty();
    assertThat(check(module(1, 1500)).succeeded().err()).contains("2 (inlay_decode)", "JIT");
  }

  @Test
  void preparesAModuleThatThenPassesInSilence() throws IOException {
    Path in = Files.write(folder.resolve("in.wasm"), module(1, 1500));
    Path out = folder.resolve("out.wasm");
    assertThat(Run.inlay("decoder", "prepare", in, out).succeeded().err()).isEmpty();
    assertThat(Run.inlay("decoder", "check", out).succeeded().err()).isEmpty();

    long stripped = Files.size(out);
    assertThat(Run.inlay("decoder", "prepare", in, out).failed(1)).contains("--force");
    Run.inlay("decoder", "prepare", in, out, "--force", "--keep-names").succeeded();
    assertThat(Files.size(out)).isGreaterThan(stripped);
  }

  @Test
  void writesNoModuleThatFailsTheCheck() throws IOException {
    Path in = Files.write(folder.resolve("in.wasm"), module(2, 0));
    Path out = folder.resolve("out.wasm");
    assertThat(Run.inlay("decoder", "prepare", in, out).failed(1)).contains("version 2");
    assertThat(out).doesNotExist();
  }

  @Test
  void convertWarnsOfAPluginThatReadersWillInterpret() throws IOException {
    Path jar = folder.resolve("slow.jar");
    try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("META-INF/services/" + Encoding.class.getName()));
      out.write(Slow.class.getName().getBytes(UTF_8));
    }
    Run run = Run.inlay("convert", SAMPLE, folder.resolve("out.parquet"), "--plugin", jar);
    assertThat(run.succeeded().err())
        .hasLineCount(1)
        .contains("decoder of slow", "(inlay_decode)", "interpret");
  }

  /** Suits no column, so that only its module matters. */
  public static final class Slow implements Encoding {
    @Override
    public String name() {
      return "slow";
    }

    @Override
    public boolean supports(ColumnType type) {
      return false;
    }

    @Override
    public DecoderModule module() {
      return DecoderModule.of(name(), DecoderCommandTest.module(1, 1500));
    }

    @Override
    public ChunkEncoder newEncoder(ColumnType type, List<ColumnVector> samplePages) {
      throw new AssertionError("it supports no type");
    }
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
