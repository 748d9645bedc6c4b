package dev.inlay.pages.authoring;

import dev.inlay.pages.InlayException;
import dev.inlay.pages.NewerFormatException;
import dev.inlay.pages.chunk.ModuleReport;
import dev.inlay.pages.internal.WasmBinary;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.pages.sandbox.internal.ModuleSurvey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that an author should hear about a module, under the limits that every reader grants.
 *
 * @param faults why readers would refuse the module or run it wrongly; empty if it is fit to ship
 * @param slowFunctions a sentence on each function that the JVM will only interpret
 * @param report its exports and measures, or null if readers refuse it
 */
public record ModuleReview(
    List<String> faults, List<String> slowFunctions, @Nullable ModuleReport report) {

  public static ModuleReview of(DecoderModule module) throws IOException {
    ModuleReport report = null;
    InlayException refusal = null;
    try {
      report = ModuleReport.check(module, SandboxLimits.DEFAULT);
    } catch (InlayException e) {
      refusal = e;
    }
    var faults = new ArrayList<String>();
    WasmBinary binary;
    try {
      binary = new WasmBinary(module.bytes());
      if (refusal != null && !(refusal instanceof NewerFormatException)) {
        faults.addAll(ModuleSurvey.refusals(binary, module.size(), SandboxLimits.DEFAULT));
      }
    } catch (InlayException unreadable) {
      return new ModuleReview(
          List.of((refusal == null ? unreadable : refusal).problem()), List.of(), report);
    }
    if (refusal != null && faults.isEmpty()) {
      faults.add(refusal.problem());
    }
    faults.addAll(Hazards.of(binary));
    return new ModuleReview(
        List.copyOf(faults), report == null ? List.of() : slowFunctions(binary, report), report);
  }

  private static List<String> slowFunctions(WasmBinary binary, ModuleReport report) {
    return report.oversizedFunctions().stream()
        .map(
            function ->
                binary.describe(function.index())
                    + " becomes "
                    + function.bytecodeSize()
                    + " bytes of JVM bytecode, and the JIT compiles at most "
                    + ModuleReport.JIT_LIMIT)
        .toList();
  }
}
