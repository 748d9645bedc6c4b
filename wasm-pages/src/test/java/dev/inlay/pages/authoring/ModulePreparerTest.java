package dev.inlay.pages.authoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.wabt.Wat2Wasm;
import com.dylibso.chicory.wasm.Parser;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.internal.WasmBinary;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.pages.sandbox.internal.DecoderCache;
import dev.inlay.pages.sandbox.internal.DecoderInstance;
import dev.inlay.pages.sandbox.internal.Export;
import dev.inlay.pages.sandbox.internal.MemoryBudget;
import dev.inlay.pages.sandbox.internal.WorkAccount;
import dev.inlay.pages.sandbox.internal.WorkTab;
import java.io.IOException;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Chicory's interpreter runs each module as it was, and judges what was made of it. */
class ModulePreparerTest {
  private static final int PROGRAMS = Integer.getInteger("inlay.split.programs", 20);
  private static final int CALLS = 20;

  @Test
  void functionsComputeTheSameInManySmallParts() throws IOException {
    int parts = 0;
    int withCases = 0;
    for (int seed = 0; seed < PROGRAMS; seed++) {
      byte[] whole = Wat2Wasm.parse(RandomProgram.text(seed, 100));
      var editor = new ModuleEditor(new WasmBinary(whole));
      int before = editor.binary().bodies.size();
      FunctionBody plain = editor.function(0);
      FunctionBody separated = CaseCharges.separate(new Flow(plain, editor.binary()));
      withCases += separated.code().size() > plain.code().size() ? 1 : 0;
      editor.replace(0, separated);
      new FunctionSplitter(editor).split(0, 250 + 50 * (seed % 10));
      parts += editor.binary().bodies.size() - before;
      assertThat(editor.binary().bodies).as("program %d", seed).hasSizeLessThan(100);

      Instance expected = interpret(whole);
      Instance found = interpret(editor.toBytes());
      for (int call = 0; call < CALLS; call++) {
        assertThat(run(found, call)).as("program %d", seed).isEqualTo(run(expected, call));
      }
    }
    assertThat(parts).isGreaterThan(5 * PROGRAMS);
    assertThat(withCases).isGreaterThan(PROGRAMS / 10);
  }

  @Test
  void aFunctionPastTheLimitsComesWithinThemAndRunsInTheSandbox() throws IOException {
    DecoderModule linked = module(RandomProgram.text(1, 1600));
    assertThat(ModuleReview.of(linked).faults()).anyMatch(f -> f.contains("function-bytes"));

    DecoderModule prepared = ModulePreparer.prepare(linked);
    ModuleReview review = ModuleReview.of(prepared);
    assertThat(review.faults()).isEmpty();
    assertThat(review.slowFunctions()).isEmpty();
    assertThat(ModulePreparer.prepare(linked)).isEqualTo(prepared);

    Instance expected = interpret(linked.bytes());
    WorkTab tab = newTab();
    DecoderInstance found = start(ModulePreparer.withoutNames(prepared), tab);
    for (int call = 0; call < CALLS; call++) {
      found.call(Export.DECODE, call, 0, tab);
      assertThat(Arrays.copyOf(found.memory(), RandomProgram.BYTES)).isEqualTo(run(expected, call));
    }
  }

  @Test
  void aStateMachinePaysOnlyForTheCasesThatItRuns() throws IOException {
    DecoderModule linked =
        ModuleReviewTest.decoderWith(
            """
            (func (export "inlay_select") (param $left i32) (result i32)
              (loop $again
                (block $next
                  (block $rare (br_table $next $rare (i32.eqz (local.get $left))))
                  %s)
                (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
              (i32.const 0))
            """
                .formatted("(i32.store (local.get $left) (local.get $left))".repeat(200)));
    WorkTab tab = newTab();
    assertThat(start(ModulePreparer.prepare(linked), tab).call(Export.SELECT, 100_000, 0, tab))
        .isZero();
    assertThatThrownBy(() -> start(linked, tab).call(Export.SELECT, 100_000, 0, tab))
        .hasMessageContaining("work budget");
  }

  @Test
  void initializeRunsOnceAfterAnyStartFunction() throws IOException {
    String functions =
        """
        (func $first (i32.store8 (i32.const 0) (i32.const 5)))
        (func $next (export "_initialize")
          (i32.store8 (i32.const 0) (i32.add (i32.load8_u (i32.const 0)) (i32.const 1))))
        """;
    assertThat(firstByteAfterStart(functions)).isEqualTo(1);
    assertThat(firstByteAfterStart(functions + "(start $first)")).isEqualTo(6);
    assertThat(firstByteAfterStart(functions + "(start $next)")).isEqualTo(1);
  }

  @Test
  void refusesWhatItCannotMend() {
    assertThatThrownBy(() -> prepare("(import \"env\" \"log\" (func))"))
        .isInstanceOf(DecoderException.class)
        .hasMessageContaining("env.log");
    assertThatThrownBy(() -> prepare("(func (export \"_initialize\") (param i32))"))
        .isInstanceOf(DecoderException.class)
        .hasMessageContaining("_initialize does not have the type");
  }

  private static int firstByteAfterStart(String declarations) throws IOException {
    DecoderModule prepared = prepare(declarations);
    assertThat(ModuleReview.of(prepared).faults()).isEmpty();
    return start(prepared, newTab()).memory()[0];
  }

  private static DecoderModule prepare(String declarations) throws IOException {
    return ModulePreparer.prepare(ModuleReviewTest.decoderWith(declarations));
  }

  private static DecoderModule module(String text) {
    return DecoderModule.of("test", Wat2Wasm.parse(text));
  }

  private static Instance interpret(byte[] module) {
    return Instance.builder(Parser.parse(module)).build();
  }

  private static byte[] run(Instance instance, int seed) {
    instance.export("inlay_decode").apply(seed);
    return instance.memory().readBytes(0, RandomProgram.BYTES);
  }

  private static WorkTab newTab() {
    return new WorkAccount(SandboxLimits.DEFAULT, 1 << 20, false).open();
  }

  private static DecoderInstance start(DecoderModule module, WorkTab tab) throws IOException {
    SandboxLimits limits = SandboxLimits.DEFAULT;
    return DecoderInstance.start(
        DecoderCache.compile(module, limits, tab), limits, new MemoryBudget(limits), false, tab);
  }
}
