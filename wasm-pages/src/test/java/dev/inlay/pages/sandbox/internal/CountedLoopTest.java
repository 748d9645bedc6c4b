package dev.inlay.pages.sandbox.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.wabt.Wat2Wasm;
import com.dylibso.chicory.wasm.Parser;
import dev.inlay.pages.Bytes;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops that are paid for by the strip must run, cost and trap as they would trip by trip. */
class CountedLoopTest {
  private static final SandboxLimits LIMITS = SandboxLimits.DEFAULT;
  private static final int HOT_CALLS = 20_000;
  private static final String MIX =
      "(local.set $sum (i32.add (i32.mul (local.get $sum) (i32.const 31)) (local.get $at)))";
  private static final String COUNTED = "(i32.add (local.get $at) (i32.const 4))";

  /** The same sum at the same cost, in a form that is not recognized. */
  private static final String UNCOUNTED = "(i32.add (i32.const 4) (local.get $at))";

  private static final int[][] RANGES = {
    {0, 4},
    {0, 400},
    {8, 1_000_000},
    {-400, -8},
    {-400, 400},
    {Integer.MAX_VALUE - 399, Integer.MAX_VALUE - 3},
    {Integer.MAX_VALUE - 399, Integer.MIN_VALUE + 400},
    // Of these, "ne" would pass the end or start after it.
    {0, 0},
    {400, 0},
    {1, 400},
    {Integer.MAX_VALUE - 9, Integer.MAX_VALUE - 4}
  };
  private static final int EXACT_RANGES = 7;

  private static String loop(String body, String next, String test) {
    return "(loop %s (br_if 0 (i32.%s (local.tee $at %s) (local.get $end))))"
        .formatted(body, test, next);
  }

  /** The counter starts at the number in address 0, and ends at the one in address 4. */
  private static byte[] module(String code) {
    return Wat2Wasm.parse(
        """
        (module (memory (export "memory") 1)
          (func (export "inlay_abi_version") (result i32) (i32.const 1))
          (func (export "inlay_open") (param i32) (result i32) (i32.const 0))
          (func (export "inlay_decode") (param i32) (result i32)
            (local $at i32) (local $end i32) (local $sum i32)
            (local.set $at (i32.load (i32.const 0))) (local.set $end (i32.load (i32.const 4)))
            %s (i32.xor (local.get $sum) (local.get $at))))
        """
            .formatted(code));
  }

  private static final class Probe {
    final AtomicLong owed = new AtomicLong();
    final WorkTab tab = new WorkTab(new WorkAccount(LIMITS, Integer.MAX_VALUE, false), owed);
    final DecoderInstance instance;

    Probe(byte[] wasm) throws IOException {
      CompiledDecoder decoder = DecoderCache.compile(DecoderModule.of("probe", wasm), LIMITS, tab);
      instance = DecoderInstance.start(decoder, LIMITS, new MemoryBudget(LIMITS), false, tab);
    }

    int run(int start, int end) throws IOException {
      Bytes.putInt(instance.memory(), 0, start);
      Bytes.putInt(instance.memory(), 4, end);
      return instance.call(Export.DECODE, 0, 0, tab);
    }

    long cost(int start, int end) throws IOException {
      long before = owed.get();
      run(start, end);
      return owed.get() - before;
    }

    Probe warmed(int start, int end) throws IOException {
      for (int call = 0; call < HOT_CALLS; call++) {
        run(start, end);
      }
      return this;
    }
  }

  private static boolean hasStrips(byte[] wasm) throws IOException {
    return ModuleCompiler.compile(ModuleScanner.scan(wasm, LIMITS).metered()).values().stream()
        .anyMatch(type -> new String(type, StandardCharsets.ISO_8859_1).contains("/Strips"));
  }

  private static int interpret(byte[] wasm, int start, int end) {
    Instance instance = Instance.builder(Parser.parse(wasm)).build();
    instance.memory().writeI32(0, start);
    instance.memory().writeI32(4, end);
    return (int) instance.export("inlay_decode").apply(0)[0];
  }

  @ParameterizedTest
  @ValueSource(strings = {"lt_s", "lt_u", "ne"})
  void runsTheSameTripsAtTheSameCost(String test) throws IOException {
    byte[] counted = module(loop(MIX, COUNTED, test));
    byte[] uncounted = module(loop(MIX, UNCOUNTED, test));
    assertThat(hasStrips(counted)).isTrue();
    assertThat(hasStrips(uncounted)).isFalse();
    var plain = new Probe(uncounted);
    var probe = new Probe(counted);
    for (int round = 0; round < 2; round++, probe.warmed(0, 400)) {
      for (int i = 0; i < (test.equals("ne") ? EXACT_RANGES : RANGES.length); i++) {
        int start = RANGES[i][0];
        int end = RANGES[i][1];
        assertThat(probe.run(start, end)).isEqualTo(interpret(counted, start, end));
        assertThat(probe.cost(start, end)).isEqualTo(plain.cost(start, end));
      }
    }
  }

  @Test
  void leavesAloneLoopsWhoseTripsCannotBeForeseen() throws IOException {
    for (String body :
        List.of(
            "(local.set $at (i32.add (local.get $at) (i32.const 8)))",
            "(local.set $end (i32.sub (local.get $end) (i32.const 4)))",
            "(br_if 1 (i32.eq (local.get $at) (i32.const 40)))",
            "(br_if 0 (i32.and (local.tee $sum (i32.add (local.get $sum) (i32.const 1))) (i32.const 1)))")) {
      byte[] wasm = module("(block " + loop(body, COUNTED, "lt_u") + ")");
      assertThat(hasStrips(wasm)).as(body).isFalse();
      assertThat(new Probe(wasm).run(0, 400)).isEqualTo(interpret(wasm, 0, 400));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"lt_s", "lt_u", "ne"})
  void aLoopThatStepsOverItsEndRunsOutOfWork(String test) throws IOException {
    Probe probe = new Probe(module(loop(MIX, COUNTED, test))).warmed(0, 400);
    int end = test.equals("lt_u") ? -1 : Integer.MAX_VALUE;

    assertThatThrownBy(() -> probe.run(0, end))
        .isInstanceOf(DecoderException.class)
        .hasMessageContaining("work budget");
  }

  /** With few accesses they go through helpers, and with many they are inline. */
  @ParameterizedTest
  @ValueSource(ints = {1, MemoryAccesses.MOST_INLINED + 1})
  void trapsAtEitherEndOfTheMemory(int accesses) throws IOException {
    String store = "(i32.store offset=16 (local.get $at) (i32.const 7))";
    byte[] wasm = module(loop(store.repeat(accesses), COUNTED, "lt_s"));
    assertThat(hasStrips(wasm)).isTrue();
    for (int[] range : new int[][] {{65_000, 66_000}, {-8, 400}}) {
      Probe probe = new Probe(wasm).warmed(1000, 1400);

      assertThatThrownBy(() -> probe.run(range[0], range[1]))
          .isInstanceOf(DecoderException.class)
          .hasMessageContaining("out of bounds");
      // The sum of -8 and the offset would be in range.
      assertThat(Bytes.getInt(probe.instance.memory(), 8)).isZero();
    }
  }

  @Test
  void aFunctionOfManyLoopsStillCompiles() throws IOException {
    byte[] wasm = module(loop("", COUNTED, "lt_u").repeat(1000));

    assertThat(new Probe(wasm).run(0, 400)).isEqualTo(interpret(wasm, 0, 400));
  }
}
