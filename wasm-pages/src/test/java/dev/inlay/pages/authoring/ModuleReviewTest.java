package dev.inlay.pages.authoring;

import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.internal.WasmBinary;
import dev.inlay.pages.sandbox.DecoderModule;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ModuleReviewTest {
  static DecoderModule decoderWith(String declarations) {
    return module(
        declarations
            + """
            (memory (export "memory") 1)
            (func (export "inlay_abi_version") (result i32) (i32.const 1))
            (func (export "inlay_open") (export "inlay_decode") (param i32) (result i32)
              (i32.const 0))
            """);
  }

  private static DecoderModule module(String declarations) {
    return DecoderModule.of("test", Wat2Wasm.parse("(module " + declarations + ")"));
  }

  private static List<String> faults(DecoderModule module) throws IOException {
    return ModuleReview.of(module).faults();
  }

  @Test
  void listsEveryCause() throws IOException {
    DecoderModule module =
        module(
            """
            (import "wasi" "fd_write" (func))
            (import "env" "table" (table 1 2 funcref))
            (memory 2000)
            (func (export "wide") (drop (v128.const i64x2 0 0)))
            (func (export "many") (local %s) (call 0))
            (func (drop (v128.const i64x2 0 0)))
            (func (export "inlay_open"))
            (func (export "_initialize"))
            """
                .formatted("i32 ".repeat(600)));
    assertThat(faults(module))
        .satisfiesExactly(
            fault -> assertThat(fault).contains("imports wasi.fd_write"),
            fault -> assertThat(fault).contains("imports env.table"),
            fault -> assertThat(fault).startsWith("function 1 (wide), function 3: it uses SIMD"),
            fault -> assertThat(fault).startsWith("function 2 (many): 600 locals"),
            fault -> assertThat(fault).contains("instance-memory"),
            fault -> assertThat(fault).contains("does not export its memory"),
            fault -> assertThat(fault).contains("does not export inlay_abi_version"),
            fault -> assertThat(fault).contains("inlay_open does not have the type"),
            fault -> assertThat(fault).contains("does not export inlay_decode"),
            fault -> assertThat(fault).contains("_initialize, which readers never call"));
  }

  @Test
  void namesASlowFunctionAsTheModuleDoes() throws IOException {
    String stores = "(i32.store (local.get 0) (local.get 0))".repeat(1500);
    var binary = new WasmBinary(decoderWith("(func (param i32) " + stores + ")").bytes());
    binary.names.put(0, "in\nflate");
    ModuleReview review =
        ModuleReview.of(DecoderModule.of("test", new ModuleEditor(binary).toBytes()));
    assertThat(review.faults()).isEmpty();
    assertThat(review.slowFunctions()).singleElement().asString().contains("0 (in?flate) becomes");
  }

  @Test
  void refusesAnAllocatorThatTakesTheWholeMemoryForItsOwn() throws IOException {
    String sbrk =
        """
        (func (export "sbrk") (param i32) (result i32)
          (if (i32.eqz (local.get 0)) (then (return (memory.size))))
          (memory.grow (local.get 0)))
        """;
    assertThat(faults(decoderWith(sbrk)))
        .singleElement()
        .asString()
        .contains("(sbrk)", "inlay_sbrk.c");
    String takesWhatItAdds = "(func (result i32) (memory.size) (drop (memory.grow (i32.const 1))))";
    assertThat(faults(decoderWith(takesWhatItAdds))).isEmpty();
  }

  @Test
  void aDamagedModuleGivesFaultsOrOurOwnException() throws IOException {
    byte[] good =
        ModulePreparer.prepare(decoderWith("(func (loop (br_if 0 (memory.grow (i32.const 0)))))"))
            .bytes();
    var random = new Random(1);
    for (int round = 0; round < 150; round++) {
      byte[] bytes = good.clone();
      bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(random.nextBoolean() ? 16 : 256);
      DecoderModule damaged = DecoderModule.of("test", bytes);
      ModuleReview review = ModuleReview.of(damaged);
      assertThat(review.report() != null || !review.faults().isEmpty()).isTrue();
      try {
        ModulePreparer.prepare(damaged);
      } catch (InlayException refusal) {
        assertThat(review.faults()).as(refusal.getMessage()).isNotEmpty();
      }
    }
  }
}
