package dev.inlay.pages.sandbox.internal;

import static dev.inlay.shaded.asm.Opcodes.*;

import dev.inlay.shaded.asm.ClassReader;
import dev.inlay.shaded.asm.ClassWriter;
import dev.inlay.shaded.asm.Label;
import dev.inlay.shaded.asm.Type;
import dev.inlay.shaded.asm.tree.AbstractInsnNode;
import dev.inlay.shaded.asm.tree.ClassNode;
import dev.inlay.shaded.asm.tree.JumpInsnNode;
import dev.inlay.shaded.asm.tree.LabelNode;
import dev.inlay.shaded.asm.tree.MethodInsnNode;
import dev.inlay.shaded.asm.tree.MethodNode;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/**
 * Reworks the classes from Chicory's compiler. It makes the work charges and the depth count real,
 * and replaces Chicory's helpers for loads, stores and comparisons, which the JIT stops inlining in
 * a large loop, and whose branch profiles all modules share.
 */
final class BytecodeRewriter {
  static final String FUNCTION_PREFIX = "func_";

  private static final String LOAD = "memoryRead";
  private static final String STORE = "memoryWrite";
  private static final String MEMORY = Type.getInternalName(FlatMemory.class);

  private final MethodNode method;
  private final MemoryAccesses accesses;
  private final Set<AbstractInsnNode> looped = new HashSet<>();
  private boolean inlinesLoops;

  /**
   * Strips lengthen a function. In one too long for the JIT, that could only pass the JVM's limit.
   */
  private final boolean optimizable;

  // Locals: the FlatMemory, its array, the fuel, the limit of a counted loop's strip, and two slots
  // for a value on its way elsewhere.
  private final int memory;
  private final int bytes;
  private final int fuel;
  private final int limit;
  private final int spare;

  private BytecodeRewriter(MethodNode method, MemoryAccesses accesses) {
    this.method = method;
    this.accesses = accesses;
    optimizable = Padding.length(method) <= CompiledDecoder.JIT_LIMIT;
    memory = method.maxLocals;
    bytes = memory + 1;
    fuel = memory + 2;
    limit = memory + 3;
    spare = memory + 4;
  }

  static byte[] rewrite(byte[] original) {
    var type = new ClassNode();
    new ClassReader(original).accept(type, ClassReader.SKIP_FRAMES);
    var accesses = new MemoryAccesses(type.name);
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call && call.name.equals("checkInterruption")) {
          method.instructions.remove(call); // FlatMemory.refuel looks at the flag instead.
        }
      }
      if (method.name.startsWith(FUNCTION_PREFIX)) {
        new BytecodeRewriter(method, accesses).rewriteFunction();
      }
    }
    type.methods.addAll(accesses.helpers());
    var writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
    type.accept(writer);
    return writer.toByteArray();
  }

  /** Finds the accesses in loops, and returns whether the function has a loop. */
  private boolean survey() {
    AbstractInsnNode[] code = method.instructions.toArray();
    int loopStart = code.length;
    int accessCount = 0;
    for (int i = code.length - 1; i >= 0; i--) {
      if (code[i] instanceof JumpInsnNode jump) {
        int target = method.instructions.indexOf(jump.label);
        loopStart = target < i ? Math.min(loopStart, target) : loopStart;
      } else if (code[i] instanceof MethodInsnNode call && isAccess(call)) {
        accessCount++;
        if (i > loopStart) {
          looped.add(call);
        }
      }
    }
    inlinesLoops = accessCount > MemoryAccesses.MOST_INLINED;
    return loopStart < code.length;
  }

  private void rewriteFunction() {
    boolean loops = survey();
    for (AbstractInsnNode instruction : method.instructions.toArray()) {
      var code = new MethodNode();
      if (instruction.getOpcode() >= IRETURN && instruction.getOpcode() <= RETURN) {
        code.visitVarInsn(ALOAD, memory);
        code.visitVarInsn(ILOAD, fuel);
        code.visitMethodInsn(INVOKEVIRTUAL, MEMORY, "leave", "(I)V", false);
        method.instructions.insertBefore(instruction, code.instructions);
      } else if (instruction.getOpcode() == FNEG || instruction.getOpcode() == DNEG) {
        String descriptor = instruction.getOpcode() == FNEG ? "(F)F" : "(D)D";
        method.instructions.set(instruction, ExactFloats.call("negate", descriptor));
      } else if (instruction instanceof MethodInsnNode call && replace(call, code)) {
        method.instructions.insertBefore(call, code.instructions);
        method.instructions.remove(call);
      }
    }
    // Chicory passes the memory and the instance after the function's own parameters.
    var entry = new MethodNode();
    entry.visitVarInsn(ALOAD, (Type.getArgumentsAndReturnSizes(method.desc) >> 2) - 3);
    entry.visitTypeInsn(CHECKCAST, MEMORY);
    entry.visitInsn(DUP);
    entry.visitVarInsn(ASTORE, memory);
    entry.visitMethodInsn(INVOKEVIRTUAL, MEMORY, "enter", "()I", false);
    entry.visitVarInsn(ISTORE, fuel);
    loadArray(entry);
    method.instructions.insert(entry.instructions);
    if (loops) {
      // Inlined, a loop would be compiled again for each caller, and with fewer registers.
      Padding.pastAllInlining(method);
    }
  }

  private boolean replace(MethodInsnNode call, MethodNode code) {
    String name = call.name;
    if (isAccess(call)) {
      boolean stores = name.startsWith(STORE);
      Type type = stores ? Type.getArgumentTypes(call.desc)[1] : Type.getReturnType(call.desc);
      var access = new MemoryAccesses.Access(type, stores, removeOffset(call));
      accesses.write(code, access, inlinesLoops && looped.contains(call), bytes, spare);
    } else if (isCharge(call)) {
      removeOffset(call);
      method.instructions.remove(call.getNext());
      charge(code, removeConstant(call), call);
    } else if (name.equals("memoryCopy")) {
      // Chicory's helper hides this call from the JIT. The stack holds the memory last.
      code.visitMethodInsn(INVOKESTATIC, MEMORY, "copyWithin", call.desc, false);
    } else if (name.equals("memoryGrow")) {
      call.accept(code);
      loadArray(code);
    } else if (callsFunction(call)) {
      code.visitVarInsn(ALOAD, memory);
      code.visitVarInsn(ILOAD, fuel);
      code.visitFieldInsn(PUTFIELD, MEMORY, "fuel", "I");
      call.accept(code);
      code.visitVarInsn(ALOAD, memory);
      code.visitFieldInsn(GETFIELD, MEMORY, "fuel", "I");
      code.visitVarInsn(ISTORE, fuel);
      loadArray(code);
    } else {
      return ExactFloats.replace(call, code)
          || InlineComparisons.replace(method.instructions, call, code, spare);
    }
    return true;
  }

  private static boolean isAccess(MethodInsnNode call) {
    return call.name.startsWith(LOAD) || call.name.startsWith(STORE);
  }

  static boolean isCharge(MethodInsnNode call) {
    return call.name.equals("memoryAtomicIntRead");
  }

  static boolean callsFunction(MethodInsnNode call) {
    return call.name.startsWith(FUNCTION_PREFIX) || call.name.startsWith("call_indirect");
  }

  private void loadArray(MethodNode code) {
    code.visitVarInsn(ALOAD, memory);
    code.visitFieldInsn(GETFIELD, MEMORY, "bytes", "[B");
    code.visitVarInsn(ASTORE, bytes);
  }

  private void charge(MethodNode code, int cost, MethodInsnNode mark) {
    CountedLoop loop =
        optimizable && mark.getPrevious() instanceof LabelNode top
            ? CountedLoop.find(top, mark.getNext())
            : null;
    if (loop == null) {
      for (int left = cost; left > 0; left -= Short.MAX_VALUE) {
        code.visitIincInsn(fuel, -Math.min(left, Short.MAX_VALUE));
      }
      refuel(code);
    } else {
      code.visitVarInsn(ILOAD, fuel);
      loop.planStrip(code, cost, limit);
      code.visitInsn(ISUB);
      code.visitVarInsn(ISTORE, fuel);
      refuel(code);
      loop.repeatStrip(method.instructions, code, limit);
    }
  }

  private void refuel(MethodNode code) {
    var enough = new Label();
    code.visitVarInsn(ILOAD, fuel);
    code.visitJumpInsn(IFGE, enough);
    code.visitVarInsn(ALOAD, memory);
    code.visitVarInsn(ILOAD, fuel);
    code.visitMethodInsn(INVOKEVIRTUAL, MEMORY, "refuel", "(I)I", false);
    code.visitVarInsn(ISTORE, fuel);
    code.visitLabel(enough);
  }

  /** Removes the last two arguments of an access helper, the offset and the memory. */
  private int removeOffset(MethodInsnNode call) {
    if (call.getPrevious().getOpcode() != ALOAD) {
      throw new IllegalStateException("unexpected code before " + call.name);
    }
    method.instructions.remove(call.getPrevious());
    return removeConstant(call);
  }

  private int removeConstant(MethodInsnNode call) {
    AbstractInsnNode push = call.getPrevious();
    method.instructions.remove(push);
    return Objects.requireNonNull(Constants.of(push), call.name);
  }
}
