package dev.inlay.pages.sandbox.internal;

import static dev.inlay.shaded.asm.Opcodes.ATHROW;
import static dev.inlay.shaded.asm.Opcodes.NOP;

import dev.inlay.shaded.asm.commons.CodeSizeEvaluator;
import dev.inlay.shaded.asm.tree.MethodNode;

/**
 * HotSpot inlines by a method's length, so code that is never reached can keep it from doing so.
 */
final class Padding {
  /** {@code C1MaxInlineSize}. */
  private static final int LONGEST_QUICKLY_INLINED = 35;

  /** {@code FreqInlineSize}. */
  private static final int LONGEST_INLINED = 325;

  private Padding() {}

  static int length(MethodNode method) {
    var size = new CodeSizeEvaluator(new MethodNode());
    method.instructions.accept(size);
    return size.getMinSize();
  }

  /** Only the optimizing compiler will inline the method, and only where it is hot. */
  static void pastQuickInlining(MethodNode method) {
    pad(method, LONGEST_QUICKLY_INLINED);
  }

  /** The method will be compiled once, by itself. */
  static void pastAllInlining(MethodNode method) {
    pad(method, LONGEST_INLINED);
  }

  private static void pad(MethodNode method, int longest) {
    for (int missing = longest + 1 - length(method); missing > 0; missing--) {
      method.visitInsn(missing > 1 ? NOP : ATHROW);
    }
  }
}
