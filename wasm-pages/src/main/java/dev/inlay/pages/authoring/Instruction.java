package dev.inlay.pages.authoring;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.Place;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.internal.WasmBinary;

/**
 * One of the instructions that decoders may use.
 *
 * @param operands its immediate operands. A constant's are its encoded bytes; those of {@code
 *     br_table} are the labels, with the default last.
 */
record Instruction(int opcode, long... operands) {
  static final int UNREACHABLE = 0x00;
  static final int BLOCK = 0x02;
  static final int LOOP = 0x03;
  static final int IF = 0x04;
  static final int ELSE = 0x05;
  static final int END = 0x0b;
  static final int BR = 0x0c;
  static final int BR_IF = 0x0d;
  static final int BR_TABLE = 0x0e;
  static final int RETURN = 0x0f;
  static final int CALL = 0x10;
  static final int CALL_INDIRECT = 0x11;
  static final int DROP = 0x1a;
  static final int SELECT = 0x1b;
  static final int LOCAL_GET = 0x20;
  static final int LOCAL_SET = 0x21;
  static final int LOCAL_TEE = 0x22;
  static final int GLOBAL_GET = 0x23;
  static final int GLOBAL_SET = 0x24;
  static final int MEMORY_SIZE = 0x3f;
  static final int MEMORY_GROW = 0x40;
  static final int I32_CONST = 0x41;
  static final int I64_CONST = 0x42;
  static final int F32_CONST = 0x43;
  static final int F64_CONST = 0x44;
  static final int I32_EQ = 0x46;
  static final int EXTENDED = 0xfc;

  /** The type of a block without a result. */
  static final int EMPTY = 0x40;

  static Instruction read(ByteInput in) throws CorruptDataException {
    int opcode = in.readByte();
    if (isConstant(opcode)) {
      int length = opcode == F32_CONST ? Float.BYTES : opcode == F64_CONST ? Double.BYTES : 0;
      var bytes = new ByteOutput();
      int last;
      do {
        last = in.readByte();
        bytes.writeByte(last);
      } while (length == 0 ? last >= 0x80 : bytes.size() < length);
      return constant(opcode, bytes.toArray());
    } else if (opcode == EXTENDED) {
      long kind = in.readVarint();
      // memory.copy names two memories, and memory.fill one.
      long[] operands = numbers(in, kind == 10 ? 3 : kind == 11 ? 2 : 1, 1);
      operands[0] = kind;
      return new Instruction(opcode, operands);
    }
    int count =
        switch (opcode) {
          case BR_TABLE -> in.readVarint("a table's length", in.remaining()) + 1;
          case CALL_INDIRECT -> 2;
          case BLOCK, LOOP, IF, BR, BR_IF, CALL, MEMORY_SIZE, MEMORY_GROW -> 1;
          case LOCAL_GET, LOCAL_SET, LOCAL_TEE, GLOBAL_GET, GLOBAL_SET -> 1;
          default -> isAccess(opcode) ? 2 : 0;
        };
    if (opcode > EXTENDED) {
      throw new CorruptDataException(new Place("a function"), "it uses SIMD or threads");
    }
    return new Instruction(opcode, numbers(in, count, 0));
  }

  private static long[] numbers(ByteInput in, int count, int first) throws CorruptDataException {
    long[] numbers = new long[count];
    for (int i = first; i < count; i++) {
      numbers[i] = in.readVarint();
    }
    return numbers;
  }

  /** {@code i32.const} of a number that is not negative. */
  static Instruction number(int value) {
    var bytes = new ByteOutput();
    int rest = value;
    for (; rest >= 0x40; rest >>= 7) {
      bytes.writeByte(rest | 0x80);
    }
    return constant(I32_CONST, bytes.writeByte(rest).toArray());
  }

  static Instruction zero(int type) {
    int opcode = I32_CONST + WasmBinary.I32 - type;
    return constant(
        opcode,
        new byte[opcode == F32_CONST ? Float.BYTES : opcode == F64_CONST ? Double.BYTES : 1]);
  }

  private static Instruction constant(int opcode, byte[] encoded) {
    long[] operands = new long[encoded.length];
    for (int i = 0; i < encoded.length; i++) {
      operands[i] = encoded[i];
    }
    return new Instruction(opcode, operands);
  }

  void write(ByteOutput out) {
    out.writeByte(opcode);
    if (opcode == BR_TABLE) {
      out.writeVarint(operands.length - 1);
    }
    for (long operand : operands) {
      if (isConstant(opcode)) {
        out.writeByte((int) operand);
      } else {
        out.writeVarint(operand);
      }
    }
  }

  /** The first operand: a label, a local, a function or a block's type. */
  int index() {
    return (int) operands[0];
  }

  boolean opensBlock() {
    return opcode >= BLOCK && opcode <= IF;
  }

  boolean hasLabels() {
    return opcode >= BR && opcode <= BR_TABLE;
  }

  /** Whether the next instruction never follows it. */
  boolean leaves() {
    return opcode == UNREACHABLE || opcode == BR || opcode == BR_TABLE || opcode == RETURN;
  }

  boolean usesLocal() {
    return opcode >= LOCAL_GET && opcode <= LOCAL_TEE;
  }

  static boolean isAccess(int opcode) {
    return opcode >= 0x28 && opcode < MEMORY_SIZE;
  }

  static boolean isConstant(int opcode) {
    return opcode >= I32_CONST && opcode <= F64_CONST;
  }
}
