package dev.inlay.pages.sandbox.internal;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.internal.WasmBinary;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Drives {@link ModuleScanner} over a whole module, going on where a reader stops. */
public final class ModuleSurvey {
  private static final Set<Limit> PER_FUNCTION =
      EnumSet.of(Limit.FUNCTION_BYTES, Limit.LOCALS, Limit.BLOCK_DEPTH, Limit.OPERANDS);

  private final WasmBinary binary;
  private final SandboxLimits limits;
  private final ModuleScanner scanner;

  /** Each problem, with the functions that have it. */
  private final Map<String, List<String>> problems = new LinkedHashMap<>();

  private ModuleSurvey(WasmBinary binary, SandboxLimits limits) {
    this.binary = binary;
    this.limits = limits;
    SandboxLimits none = limits;
    for (Limit limit : Limit.values()) {
      none = none.with(limit, Long.MAX_VALUE);
    }
    scanner = new ModuleScanner(none);
  }

  /** Every reason to refuse a module of so many bytes that shows without compiling it. */
  public static List<String> refusals(WasmBinary binary, int size, SandboxLimits limits)
      throws CorruptDataException, DecoderException {
    var survey = new ModuleSurvey(binary, limits);
    survey.scanner.measure(Limit.MODULE_BYTES, size);
    survey.declarations();
    survey.functions();
    survey.excesses(EnumSet.allOf(Limit.class), List.of());
    survey.exports();
    var refusals = new ArrayList<String>();
    survey.problems.forEach(
        (problem, places) ->
            refusals.add(places.isEmpty() ? problem : String.join(", ", places) + ": " + problem));
    return refusals;
  }

  /** Compiles a module under the given limits, and returns the size of each function's bytecode. */
  public static Map<Integer, Integer> bytecodeSizes(byte[] module, SandboxLimits limits)
      throws DecoderException {
    return ModuleCompiler.bytecodeSizes(
        ModuleCompiler.compile(ModuleScanner.scan(module, limits).metered()));
  }

  private void declarations() throws DecoderException {
    for (String name : binary.imports) {
      note("it imports " + name + ", and decoders may have no imports", List.of());
    }
    for (Map.Entry<Integer, byte[]> section : binary.sections.entrySet()) {
      int id = section.getKey();
      if (id != WasmBinary.IMPORTS && id != WasmBinary.FUNCTIONS && id != WasmBinary.CODE) {
        try {
          scanner.section(id, WasmBinary.input(section.getValue()));
        } catch (InlayException refusal) {
          note(refusal.problem(), List.of());
        }
      }
    }
    scanner.measure(Limit.FUNCTIONS, binary.bodies.size());
    scanner.measure(
        Limit.CODE_BYTES, binary.sections.getOrDefault(WasmBinary.CODE, new byte[0]).length);
  }

  private void functions() {
    scanner.calls().replaceWith(binary);
    int index = binary.firstDefined();
    for (byte[] body : binary.bodies) {
      List<String> place = List.of(binary.describe(index++));
      try {
        scanner.measure(Limit.FUNCTION_BYTES, body.length);
        FunctionMeter.meter(body, scanner);
      } catch (InlayException refusal) {
        note(refusal.problem(), place);
      }
      excesses(PER_FUNCTION, place);
    }
  }

  /** Notes the measures that are too high, and starts them afresh. */
  private void excesses(Set<Limit> measured, List<String> place) {
    for (Limit limit : measured) {
      Long amount = scanner.measures().remove(limit);
      if (amount != null && amount > limits.get(limit)) {
        note(limits.excess(limit, amount), place);
      }
    }
  }

  private void exports() throws CorruptDataException {
    WasmBinary.Exported memory = binary.exports.get("memory");
    if (memory == null || memory.kind() != WasmBinary.MEMORY_KIND) {
      note(CompiledDecoder.NO_MEMORY, List.of());
    }
    for (Export export : Export.values()) {
      WasmBinary.Exported found = binary.exports.get(export.symbol);
      var expected =
          new WasmBinary.Signature(
              Collections.nCopies(export.parameters, WasmBinary.I32), List.of(WasmBinary.I32));
      if (found == null) {
        if (export.required) {
          note(CompiledDecoder.lacks(export).problem(), List.of());
        }
      } else if (found.kind() != WasmBinary.FUNCTION_KIND
          || !binary.signature(found.index()).equals(expected)) {
        note(CompiledDecoder.mistyped(export).problem(), List.of());
      }
    }
  }

  private void note(String problem, List<String> places) {
    problems.computeIfAbsent(problem, key -> new ArrayList<>()).addAll(places);
  }
}
