package dev.inlay.pages.chunk;

import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.pages.sandbox.internal.CompiledDecoder;
import dev.inlay.pages.sandbox.internal.DecoderCache;
import dev.inlay.pages.sandbox.internal.DecoderInstance;
import dev.inlay.pages.sandbox.internal.MemoryBudget;
import dev.inlay.pages.sandbox.internal.WorkAccount;
import dev.inlay.pages.sandbox.internal.WorkTab;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * What is known of a module that passed the checks that need no data.
 *
 * @param exports the ABI's functions that it has
 * @param measures its size under each limit that applies before it runs
 * @param oversizedFunctions functions that the JVM will only interpret, many times more slowly
 */
public record ModuleReport(
    List<String> exports, Map<Limit, Long> measures, List<OversizedFunction> oversizedFunctions) {

  /** The JVM does not compile a method with more bytecode than this. */
  public static final int JIT_LIMIT = CompiledDecoder.JIT_LIMIT;

  /** A function by its index in the module, with the size of its JVM bytecode. */
  public record OversizedFunction(int index, int bytecodeSize) {}

  /** Checks, compiles and starts the module; throws what a reader would if it is refused. */
  public static ModuleReport check(DecoderModule module, SandboxLimits limits) throws IOException {
    // As in a file that holds the module uncompressed.
    WorkTab tab = new WorkAccount(limits, module.size(), false).open();
    CompiledDecoder decoder = DecoderCache.compile(module, limits, tab);
    DecoderInstance.start(decoder, limits, new MemoryBudget(limits), true, tab).close();
    List<OversizedFunction> oversized =
        decoder.bytecodeSizes().entrySet().stream()
            .filter(function -> function.getValue() > JIT_LIMIT)
            .map(function -> new OversizedFunction(function.getKey(), function.getValue()))
            .toList();
    return new ModuleReport(decoder.exportNames(), decoder.measures(), oversized);
  }
}
