package dev.inlay.pages.sandbox.internal;

import dev.inlay.pages.DecoderException;
import dev.inlay.pages.Place;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.shaded.chicory.runtime.Instance;
import dev.inlay.shaded.chicory.runtime.Machine;
import dev.inlay.shaded.chicory.wasm.Parser;
import dev.inlay.shaded.chicory.wasm.WasmModule;
import dev.inlay.shaded.chicory.wasm.types.ExternalType;
import dev.inlay.shaded.chicory.wasm.types.FunctionType;
import dev.inlay.shaded.chicory.wasm.types.MemoryLimits;
import dev.inlay.shaded.chicory.wasm.types.ValType;
import java.io.ByteArrayInputStream;
import java.lang.reflect.Constructor;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A module as loaded classes. It holds no state, so threads and files share it. */
public final class CompiledDecoder {
  /** HotSpot's {@code HugeMethodLimit}. */
  public static final int JIT_LIMIT = 8000;

  static final String NO_MEMORY = "it does not export its memory";

  private static final Place PLACE = new Place("module");
  private static final List<Limit> DECLARATIONS =
      List.of(
          Limit.FUNCTIONS,
          Limit.TYPES,
          Limit.GLOBALS,
          Limit.EXPORTS,
          Limit.SEGMENTS,
          Limit.TABLE_ELEMENTS);

  private final Map<Limit, Long> measures;
  private final Map<String, byte[]> classes;
  private final WasmModule outline;
  private final Constructor<? extends Machine> machine;
  private final Map<Export, Integer> functions = new EnumMap<>(Export.class);

  /** Takes the outline and the measures that {@link ModuleScanner} gave. */
  CompiledDecoder(byte[] outlineBytes, Map<Limit, Long> measures, Map<String, byte[]> classes)
      throws DecoderException {
    this.measures = Collections.unmodifiableMap(measures);
    this.classes = classes;
    try {
      // The compiler has validated the whole module.
      outline =
          Parser.builder()
              .withValidation(false)
              .build()
              .parse(() -> new ByteArrayInputStream(outlineBytes));
      findExports();
      machine =
          new Loader(classes)
              .loadClass(ModuleCompiler.MACHINE_CLASS)
              .asSubclass(Machine.class)
              .getConstructor(Instance.class);
    } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
      throw new DecoderException(PLACE, "it does not load: " + e, e);
    }
  }

  private void findExports() throws DecoderException {
    boolean hasMemory = false;
    for (int i = 0; i < outline.exportSection().exportCount(); i++) {
      var found = outline.exportSection().getExport(i);
      hasMemory |= found.exportType() == ExternalType.MEMORY && found.name().equals("memory");
      for (Export export : Export.values()) {
        if (export.symbol.equals(found.name())) {
          if (found.exportType() != ExternalType.FUNCTION
              || !typeOf(export)
                  .equals(
                      outline
                          .functionSection()
                          .getFunctionType(found.index(), outline.typeSection()))) {
            throw mistyped(export);
          }
          functions.put(export, found.index());
        }
      }
    }
    if (!hasMemory || !measures.containsKey(Limit.INSTANCE_MEMORY)) {
      throw new DecoderException(PLACE, NO_MEMORY);
    }
    if (!has(Export.ABI_VERSION)) {
      throw lacks(Export.ABI_VERSION);
    }
  }

  private static FunctionType typeOf(Export export) {
    return FunctionType.of(
        Collections.nCopies(export.parameters, ValType.I32), List.of(ValType.I32));
  }

  static DecoderException mistyped(Export export) {
    return new DecoderException(
        PLACE, "its export " + export + " does not have the type " + typeOf(export));
  }

  static DecoderException lacks(Export export) {
    return new DecoderException(PLACE, "it does not export " + export);
  }

  /**
   * Applies a reader's limits, which may be tighter than those that it was compiled under, and
   * charges for compiling it, so that no result depends on what the JVM has cached.
   */
  public void admit(SandboxLimits limits, WorkTab tab) throws DecoderException {
    for (Map.Entry<Limit, Long> measure : measures.entrySet()) {
      limits.check(measure.getKey(), measure.getValue());
    }
    tab.charge(compileCost(measures));
  }

  /** In the host's units of work. */
  static long compileCost(Map<Limit, Long> measures) {
    return 128 * measures.getOrDefault(Limit.CODE_BYTES, 0L)
        + 4 * measures.getOrDefault(Limit.COMPLEXITY, 0L)
        + 128 * declarations(measures);
  }

  /** What making an instance costs, apart from its memory and its start function. */
  long startCost() {
    return 256
        + 2 * declarations(measures)
        + WorkTab.unitsForBytes(measures.getOrDefault(Limit.MODULE_BYTES, 0L));
  }

  private static long declarations(Map<Limit, Long> measures) {
    long count = 0;
    for (Limit limit : DECLARATIONS) {
      count += measures.getOrDefault(limit, 0L);
    }
    return count;
  }

  public Map<Limit, Long> measures() {
    return measures;
  }

  public List<String> exportNames() {
    return functions.keySet().stream().map(Export::toString).toList();
  }

  /** The size of each function's JVM bytecode, by its index in the module. */
  public Map<Integer, Integer> bytecodeSizes() {
    return ModuleCompiler.bytecodeSizes(classes);
  }

  boolean has(Export export) {
    return functions.containsKey(export);
  }

  int function(Export export) {
    return functions.getOrDefault(export, -1);
  }

  long classBytes() {
    long total = 0;
    for (byte[] bytes : classes.values()) {
      total += bytes.length;
    }
    return total;
  }

  MemoryLimits declaredMemory() {
    return outline.memorySection().orElseThrow().getMemory(0).limits();
  }

  /** Runs the module's start function, if it has one. */
  Machine instantiate(FlatMemory memory) {
    return Instance.builder(outline)
        .withMemoryFactory(limits -> memory)
        .withMachineFactory(this::newMachine)
        .withStart(false)
        .build()
        .getMachine();
  }

  private Machine newMachine(Instance instance) {
    try {
      return machine.newInstance(instance);
    } catch (ReflectiveOperationException e) {
      throw new Trap("it does not load: " + e);
    }
  }

  /** One loader per module, so that its classes go when it leaves the cache. */
  private static final class Loader extends ClassLoader {
    private final Map<String, byte[]> classes;

    Loader(Map<String, byte[]> classes) {
      super(CompiledDecoder.class.getClassLoader());
      this.classes = classes;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) {
        throw new ClassNotFoundException(name);
      }
      return defineClass(name, bytes, 0, bytes.length);
    }
  }
}
