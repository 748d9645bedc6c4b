package dev.inlay.pages.authoring;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.chunk.ModuleReport;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.pages.sandbox.internal.ModuleSurvey;
import java.util.Map;

/** Moves regions out of large functions until the JIT will compile every one. */
final class FunctionSplitter {
  /** The bytecode to aim for: just under the JIT's limit, since each further part costs calls. */
  private static final int TARGET = 7500;

  /** A function that is guessed to be larger may be too large to compile, and so to measure. */
  private static final int MEASURABLE = 20_000;

  private static final int MOST_ROUNDS = 6;

  private final ModuleEditor editor;

  FunctionSplitter(ModuleEditor editor) {
    this.editor = editor;
  }

  /** Splits by guessed sizes, and corrects each guess by compiling under the given limits. */
  void fitToJit(SandboxLimits limits) throws InlayException {
    for (int function = editor.binary().bodies.size() - 1; function >= 0; function--) {
      if (guessSize(function) > MEASURABLE
          || editor.binary().bodies.get(function).length > Limit.FUNCTION_BYTES.defaultValue()) {
        split(function, TARGET);
      }
    }
    boolean changed = true;
    for (int round = 0; changed && round < MOST_ROUNDS; round++) {
      changed = false;
      for (Map.Entry<Integer, Integer> measured :
          ModuleSurvey.bytecodeSizes(editor.toBytes(), limits).entrySet()) {
        if (measured.getValue() > ModuleReport.JIT_LIMIT) {
          int function = measured.getKey();
          changed |=
              split(function, (int) ((long) guessSize(function) * TARGET / measured.getValue()));
        }
      }
    }
  }

  private int guessSize(int function) throws CorruptDataException {
    return new RegionChooser(new Flow(editor.function(function), editor.binary())).size();
  }

  /** Brings a function and its parts within a guessed size if it can, and says if it moved any. */
  boolean split(int function, int budget) throws CorruptDataException {
    String name = editor.binary().names.getOrDefault(function, Integer.toString(function));
    for (boolean changed = false; ; changed = true) {
      var flow = new Flow(editor.function(function), editor.binary());
      var chooser = new RegionChooser(flow);
      Region region = chooser.size() > budget ? chooser.choose(budget) : null;
      if (region == null || editor.binary().bodies.size() >= Limit.FUNCTIONS.defaultValue()) {
        return changed;
      }
      var outliner = new Outliner(flow, region, editor);
      int part = editor.add(outliner.part(), name + "." + editor.binary().bodies.size());
      editor.replace(function, outliner.remainder(part));
      split(part, budget);
    }
  }
}
