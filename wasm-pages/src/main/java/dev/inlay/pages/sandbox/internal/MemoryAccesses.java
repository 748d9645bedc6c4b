package dev.inlay.pages.sandbox.internal;

import static dev.inlay.shaded.asm.Opcodes.*;

import dev.inlay.shaded.asm.Type;
import dev.inlay.shaded.asm.tree.MethodNode;
import java.lang.invoke.VarHandle;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/**
 * The code of one class's loads and stores, inline or as calls of helpers.
 *
 * <p>An access through a view is a dozen nested methods, which the quick compiler would expand and
 * profile at every place. A helper is too long for it to inline, and is soon fully compiled itself.
 * The optimizing compiler then inlines it where it is hot.
 */
final class MemoryAccesses {
  /** The optimizing compiler inlines about this many helpers into one function. */
  static final int MOST_INLINED = 22;

  private static final String MEMORY = Type.getInternalName(FlatMemory.class);
  private static final String HANDLE = Type.getInternalName(VarHandle.class);

  private final String owner;
  private final Map<String, MethodNode> helpers = new TreeMap<>();

  MemoryAccesses(String owner) {
    this.owner = owner;
  }

  Collection<MethodNode> helpers() {
    return helpers.values();
  }

  /** A load or a store. The stack holds its base and then, for a store, its value. */
  record Access(Type type, boolean stores, int offset) {
    Type bits() {
      return switch (type.getSort()) {
        case Type.FLOAT -> Type.INT_TYPE;
        case Type.DOUBLE -> Type.LONG_TYPE;
        default -> type;
      };
    }
  }

  /** The local {@code bytes} holds the memory's array, and {@code spare} has room for a value. */
  void write(MethodNode code, Access access, boolean inline, int bytes, int spare) {
    int sort = access.type.getSort();
    if (access.stores && sort == Type.FLOAT) {
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I", false);
    } else if (access.stores && sort == Type.DOUBLE) {
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J", false);
    }
    if (inline || sort == Type.BYTE || access.offset < 0) {
      if (access.stores) {
        code.visitVarInsn(access.bits().getOpcode(ISTORE), spare);
      }
      addOffset(code, access.offset, bytes);
      move(code, access, bytes, spare);
    } else {
      code.visitLdcInsn(access.offset);
      code.visitVarInsn(ALOAD, bytes);
      MethodNode helper = helper(access);
      code.visitMethodInsn(INVOKESTATIC, owner, helper.name, helper.desc, false);
    }
    if (!access.stores && sort == Type.FLOAT) {
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Float", "intBitsToFloat", "(I)F", false);
    } else if (!access.stores && sort == Type.DOUBLE) {
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "longBitsToDouble", "(J)D", false);
    }
  }

  /** Takes the base, the value if it stores, the offset and the array. */
  private MethodNode helper(Access access) {
    Type bits = access.bits();
    String name = (access.stores ? "store" : "load") + bits + (access.offset > 0 ? "At" : "");
    MethodNode code = helpers.get(name);
    if (code == null) {
      String descriptor = access.stores ? "(I" + bits + "I[B)V" : "(II[B)" + bits;
      int offset = access.stores ? 1 + bits.getSize() : 1;
      code = new MethodNode();
      code.access = ACC_PRIVATE | ACC_STATIC;
      code.name = name;
      code.desc = descriptor;
      code.visitVarInsn(ILOAD, 0);
      if (access.offset > 0) {
        checkBase(code, offset + 1);
        code.visitVarInsn(ILOAD, offset);
        code.visitInsn(IADD);
      }
      move(code, access, offset + 1, 1);
      code.visitInsn(access.stores ? RETURN : bits.getOpcode(IRETURN));
      Padding.pastQuickInlining(code);
      helpers.put(name, code);
    }
    return code;
  }

  /** Adds the offset to the base on the stack. Both are unsigned, so neither may be negative. */
  private static void addOffset(MethodNode code, int offset, int bytes) {
    if (offset < 0) {
      code.visitInsn(ICONST_M1);
      code.visitInsn(IOR);
    } else if (offset > 0) {
      checkBase(code, bytes);
      code.visitLdcInsn(offset);
      code.visitInsn(IADD);
    }
  }

  /** An unused load tests the base, since the JIT can hoist an array's check out of a loop. */
  private static void checkBase(MethodNode code, int bytes) {
    code.visitInsn(DUP);
    code.visitVarInsn(ALOAD, bytes);
    code.visitInsn(SWAP);
    code.visitInsn(BALOAD);
    code.visitInsn(POP);
  }

  /** Loads from the address on the stack, or stores the local {@code value} there. */
  private static void move(MethodNode code, Access access, int bytes, int value) {
    Type bits = access.bits();
    boolean viewed = bits.getSort() != Type.BYTE;
    if (viewed) {
      String view =
          bits.getSize() == 2 ? "LONGS" : bits.getSort() == Type.SHORT ? "SHORTS" : "INTS";
      code.visitFieldInsn(GETSTATIC, MEMORY, view, "L" + HANDLE + ";");
      code.visitInsn(SWAP);
    }
    code.visitVarInsn(ALOAD, bytes);
    code.visitInsn(SWAP);
    if (access.stores) {
      code.visitVarInsn(bits.getOpcode(ILOAD), value);
    }
    if (!viewed) {
      code.visitInsn(access.stores ? BASTORE : BALOAD);
    } else if (access.stores) {
      code.visitMethodInsn(INVOKEVIRTUAL, HANDLE, "set", "([BI" + bits + ")V", false);
    } else {
      code.visitMethodInsn(INVOKEVIRTUAL, HANDLE, "get", "([BI)" + bits, false);
    }
  }
}
