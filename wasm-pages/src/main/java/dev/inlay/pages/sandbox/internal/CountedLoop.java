package dev.inlay.pages.sandbox.internal;

import static dev.inlay.shaded.asm.Opcodes.*;

import dev.inlay.shaded.asm.Type;
import dev.inlay.shaded.asm.tree.AbstractInsnNode;
import dev.inlay.shaded.asm.tree.InsnList;
import dev.inlay.shaded.asm.tree.InsnNode;
import dev.inlay.shaded.asm.tree.JumpInsnNode;
import dev.inlay.shaded.asm.tree.LabelNode;
import dev.inlay.shaded.asm.tree.MethodInsnNode;
import dev.inlay.shaded.asm.tree.MethodNode;
import dev.inlay.shaded.asm.tree.VarInsnNode;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An innermost loop that adds a constant to a counter until it reaches an end, and has no other way
 * out. It runs in strips, each paid for in advance, so its body holds no work charge. The JIT then
 * sees a plain counted loop, whose bounds checks it can hoist and whose body it may vectorize. The
 * work charged in all is the same as trip by trip.
 *
 * @param increment the store that ends {@code counter += step}
 * @param end the instruction that pushes the end
 */
record CountedLoop(VarInsnNode increment, int step, AbstractInsnNode end) {
  private static final String STRIPS = Type.getInternalName(Strips.class);
  private static final Set<String> TESTS = Set.of("I32_LT_S", "I32_LT_U", "I32_NE");

  /** The most work in one strip, so that an interrupt is soon seen. */
  private static final int STRIP_UNITS = 1 << 18;

  private static final int LARGEST_STEP = 1 << 12;

  /** Looks at Chicory's code from just after a loop's charge. Null for any other kind of loop. */
  static @Nullable CountedLoop find(LabelNode top, AbstractInsnNode first) {
    Set<LabelNode> ahead = new HashSet<>();
    var written = new BitSet();
    for (AbstractInsnNode at = first; at != null; at = at.getNext()) {
      CountedLoop loop = ahead.isEmpty() ? closingAt(at, top) : null;
      if (loop != null) {
        boolean endMoves =
            loop.end instanceof VarInsnNode end
                && (written.get(end.var) || end.var == loop.increment.var);
        return endMoves || written.get(loop.increment.var) ? null : loop;
      }
      if (at instanceof LabelNode label) {
        ahead.remove(label);
      } else if (at instanceof JumpInsnNode jump) {
        ahead.add(jump.label);
      } else if (at.getOpcode() >= ISTORE && at.getOpcode() <= ASTORE) {
        written.set(((VarInsnNode) at).var);
      } else if (!mayBeInBody(at)) {
        return null;
      }
    }
    return null;
  }

  private static boolean mayBeInBody(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    return instruction instanceof MethodInsnNode call
        ? !BytecodeRewriter.isCharge(call) && !BytecodeRewriter.callsFunction(call)
        : opcode != IINC && opcode != ATHROW && (opcode < TABLESWITCH || opcode > RETURN);
  }

  /** Matches {@code if ((counter += step) < end) goto top}. */
  private static @Nullable CountedLoop closingAt(AbstractInsnNode first, LabelNode top) {
    var code = new AbstractInsnNode[9];
    AbstractInsnNode at = first;
    for (int i = 0; i < code.length; i++, at = at.getNext()) {
      if (at == null) {
        return null;
      }
      code[i] = at;
    }
    Integer step = Constants.of(code[1]);
    return code[0] instanceof VarInsnNode load
            && load.getOpcode() == ILOAD
            && step != null
            && step > 0
            && step <= LARGEST_STEP
            && code[2].getOpcode() == IADD
            && code[3].getOpcode() == DUP
            && code[4] instanceof VarInsnNode store
            && store.getOpcode() == ISTORE
            && store.var == load.var
            && (code[5].getOpcode() == ILOAD || Constants.of(code[5]) != null)
            && code[6] instanceof MethodInsnNode test
            && TESTS.contains(test.name)
            && code[7].getOpcode() == IFEQ
            && code[8] instanceof JumpInsnNode back
            && back.getOpcode() == GOTO
            && back.label.equals(top)
        ? new CountedLoop(store, step, code[5])
        : null;
  }

  /** Sets the local {@code limit} for the next strip, and pushes what that strip costs. */
  void planStrip(MethodNode code, int cost, int limit) {
    code.visitVarInsn(ILOAD, increment.var);
    end.accept(code);
    code.visitLdcInsn(step);
    code.visitLdcInsn(step * Math.max(1, STRIP_UNITS / cost));
    code.visitMethodInsn(INVOKESTATIC, STRIPS, "limit", "(IIII)I", false);
    code.visitVarInsn(ISTORE, limit);
    code.visitVarInsn(ILOAD, increment.var);
    code.visitVarInsn(ILOAD, limit);
    code.visitLdcInsn(step);
    code.visitMethodInsn(INVOKESTATIC, STRIPS, "trips", "(III)I", false);
    code.visitLdcInsn(cost);
    code.visitInsn(IMUL);
  }

  /** Starts the strip at the end of {@code code}. After it comes the loop's own test, unchanged. */
  void repeatStrip(InsnList function, MethodNode code, int limit) {
    var body = new LabelNode();
    code.instructions.add(body);
    var again = new InsnList();
    again.add(new InsnNode(POP));
    again.add(new VarInsnNode(ILOAD, increment.var));
    again.add(new VarInsnNode(ILOAD, limit));
    again.add(new JumpInsnNode(IF_ICMPLT, body));
    again.add(new VarInsnNode(ILOAD, increment.var));
    function.insert(increment, again);
  }
}
