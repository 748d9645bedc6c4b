package dev.inlay.pages.authoring;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.Place;
import dev.inlay.pages.internal.WasmBinary;
import dev.inlay.pages.internal.WasmBinary.Signature;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.pages.sandbox.internal.ModuleSurvey;
import dev.inlay.shaded.chicory.wasm.Parser;
import java.util.List;

/**
 * Turns what a toolchain built into a module that computes the same, and suits readers better. The
 * same input gives the same output.
 */
public final class ModulePreparer {
  /** Preparing may bring a module within these limits, so its input gets more room. */
  private static final List<Limit> RELAXED =
      List.of(
          Limit.MODULE_BYTES,
          Limit.CODE_BYTES,
          Limit.FUNCTION_BYTES,
          Limit.LOCALS,
          Limit.BLOCK_DEPTH,
          Limit.COMPLEXITY);

  private static final int ROOM = 16;

  /** What a module must keep to before it is prepared. */
  public static final SandboxLimits INPUT_LIMITS = inputLimits();

  private ModulePreparer() {}

  private static SandboxLimits inputLimits() {
    SandboxLimits limits = SandboxLimits.DEFAULT;
    for (Limit limit : RELAXED) {
      limits = limits.with(limit, ROOM * limit.defaultValue());
    }
    return limits;
  }

  /**
   * Makes {@code _initialize} the start function, lowers the work that state machines are charged,
   * splits the functions that are too large for the JIT, and drops every custom section but the
   * functions' names. The result may still have faults: see {@link ModuleReview}.
   *
   * @throws InlayException if the module is not valid, or has faults that preparing cannot mend
   */
  public static DecoderModule prepare(DecoderModule module) throws InlayException {
    var binary = new WasmBinary(module.bytes());
    List<String> refusals = ModuleSurvey.refusals(binary, module.size(), INPUT_LIMITS);
    if (!refusals.isEmpty()) {
      throw new DecoderException(new Place("module"), String.join("; ", refusals));
    }
    var editor = new ModuleEditor(binary);
    try {
      Parser.parse(editor.toBytes());
    } catch (RuntimeException e) {
      throw new DecoderException(new Place("module"), "it is not valid WebAssembly: " + e, e);
    }
    startWithInitialize(editor);
    for (int function = 0; function < binary.bodies.size(); function++) {
      editor.replace(function, CaseCharges.separate(new Flow(editor.function(function), binary)));
    }
    new FunctionSplitter(editor).fitToJit(INPUT_LIMITS);
    return DecoderModule.of(module.name(), editor.toBytes());
  }

  /** A prepared module without its functions' names, which every file would otherwise carry. */
  public static DecoderModule withoutNames(DecoderModule prepared) throws CorruptDataException {
    var binary = new WasmBinary(prepared.bytes());
    binary.names.clear();
    return DecoderModule.of(prepared.name(), new ModuleEditor(binary).toBytes());
  }

  private static void startWithInitialize(ModuleEditor editor) throws InlayException {
    WasmBinary.Exported export = editor.binary().exports.remove(Hazards.INITIALIZE);
    if (export == null) {
      return;
    }
    if (export.kind() != WasmBinary.FUNCTION_KIND
        || !editor.binary().signature(export.index()).equals(new Signature(List.of(), List.of()))) {
      throw new DecoderException(
          new Place("module"), "its export _initialize does not have the type () -> ()");
    }
    editor.runAtStart(export.index());
  }
}
