package dev.inlay.pages.sandbox.internal;

import static dev.inlay.shaded.asm.Opcodes.*;

import dev.inlay.shaded.asm.tree.AbstractInsnNode;
import dev.inlay.shaded.asm.tree.IntInsnNode;
import dev.inlay.shaded.asm.tree.LdcInsnNode;
import org.jspecify.annotations.Nullable;

/** The JVM's several ways to push an integer. */
final class Constants {
  private Constants() {}

  /** Null if the instruction is none of them. */
  static @Nullable Integer of(AbstractInsnNode push) {
    int opcode = push.getOpcode();
    if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
      return opcode - ICONST_0;
    }
    if (opcode == BIPUSH || opcode == SIPUSH) {
      return ((IntInsnNode) push).operand;
    }
    return push instanceof LdcInsnNode load && load.cst instanceof Integer value ? value : null;
  }
}
