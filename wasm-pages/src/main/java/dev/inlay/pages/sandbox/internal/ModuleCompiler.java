package dev.inlay.pages.sandbox.internal;

import dev.inlay.pages.DecoderException;
import dev.inlay.pages.Place;
import dev.inlay.shaded.asm.ClassReader;
import dev.inlay.shaded.asm.tree.ClassNode;
import dev.inlay.shaded.asm.tree.MethodNode;
import dev.inlay.shaded.chicory.compiler.InterpreterFallback;
import dev.inlay.shaded.chicory.compiler.internal.ByteClassCollector;
import dev.inlay.shaded.chicory.compiler.internal.Compiler;
import dev.inlay.shaded.chicory.wasm.Parser;
import java.util.Map;
import java.util.TreeMap;

/** Turns a scanned module into JVM classes. Nothing is ever interpreted. */
final class ModuleCompiler {
  static final String MACHINE_CLASS = "dev.inlay.generated.Decoder";

  private ModuleCompiler() {}

  /** Returns the classes by binary name. */
  static Map<String, byte[]> compile(byte[] metered) throws DecoderException {
    try {
      Map<String, byte[]> compiled =
          Compiler.builder(Parser.parse(metered))
              .withClassName(MACHINE_CLASS)
              .withInterpreterFallback(InterpreterFallback.FAIL)
              .withClassCollectorFactory(ByteClassCollector::new)
              .build()
              .compile()
              .classBytes();
      var classes = new TreeMap<String, byte[]>();
      compiled.forEach(
          (name, bytes) ->
              classes.put(
                  name.replace('/', '.'),
                  name.endsWith("Shaded") ? bytes : BytecodeRewriter.rewrite(bytes)));
      return classes;
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError e) {
      throw new DecoderException(new Place("module"), "it does not compile: " + e, e);
    }
  }

  static Map<Integer, Integer> bytecodeSizes(Map<String, byte[]> classes) {
    var sizes = new TreeMap<Integer, Integer>();
    for (byte[] bytes : classes.values()) {
      var type = new ClassNode();
      new ClassReader(bytes).accept(type, ClassReader.SKIP_FRAMES);
      for (MethodNode method : type.methods) {
        if (method.name.startsWith(BytecodeRewriter.FUNCTION_PREFIX)) {
          String index = method.name.substring(BytecodeRewriter.FUNCTION_PREFIX.length());
          sizes.put(Integer.valueOf(index), Padding.length(method));
        }
      }
    }
    return sizes;
  }
}
