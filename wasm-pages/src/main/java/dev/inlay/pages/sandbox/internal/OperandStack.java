package dev.inlay.pages.sandbox.internal;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.Place;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.internal.WasmBinary;
import java.util.ArrayDeque;
import java.util.List;

/**
 * Follows the height of one function's operand stack. Compiling keeps a copy of that stack for each
 * branch, so it must be bounded beforehand. Invalid code may be misjudged: validation refuses it.
 */
public final class OperandStack {
  /** For each type and each function, by index: its results minus its parameters. */
  public record Calls(List<Integer> byType, List<Integer> byFunction) {
    /** Takes the types and functions of a whole module. */
    public void replaceWith(WasmBinary binary) {
      byType.clear();
      byFunction.clear();
      binary.types.forEach(type -> byType.add(type.results().size() - type.parameters().size()));
      binary.functions.forEach(type -> byFunction.add(byType.get(type)));
    }

    int ofType(long index) throws CorruptDataException {
      return find(byType, index);
    }

    private static int find(List<Integer> changes, long index) throws CorruptDataException {
      if (index >= changes.size()) {
        throw new CorruptDataException(
            new Place("a reference"), "it names an unknown type or function " + index);
      }
      return changes.get((int) index);
    }
  }

  private record Block(int heightAtStart, int results) {}

  private final Calls calls;
  private final ArrayDeque<Block> blocks = new ArrayDeque<>(List.of(new Block(0, 0)));
  private int height;
  private int peak;

  public OperandStack(Calls calls) {
    this.calls = calls;
  }

  /** Whether the innermost block has no values on the stack. */
  public boolean isBlockEmpty() {
    return height == blocks.element().heightAtStart();
  }

  int peak() {
    return peak;
  }

  /** Takes the next instruction, which is one that decoders may use. */
  public void apply(ByteInput instruction) throws CorruptDataException {
    int opcode = instruction.readByte();
    Block block = blocks.element();
    // Unreachable code may take values that are not there.
    height = Math.max(block.heightAtStart(), height + change(opcode, instruction));
    switch (opcode) {
      case 0x02, 0x03, 0x04 -> // block, loop and if
          blocks.push(
              new Block(height, instruction.readByte() == FunctionMeter.EMPTY_BLOCK ? 0 : 1));
      case 0x05 -> height = block.heightAtStart(); // else
      case FunctionMeter.END -> height = block.heightAtStart() + blocks.pop().results();
      default -> {}
    }
    peak = Math.max(peak, height);
  }

  private int change(int opcode, ByteInput operands) throws CorruptDataException {
    return switch (opcode) {
      case 0x20, 0x23, 0x3f, 0x41, 0x42, 0x43, 0x44 -> 1; // gets, memory.size and constants
      case 0x04, 0x0d, 0x0e, 0x1a, 0x21, 0x24 -> -1; // if, br_if, br_table, drop and sets
      case 0x1b -> -2; // select
      case 0x10 -> Calls.find(calls.byFunction(), operands.readVarint());
      case 0x11 -> calls.ofType(operands.readVarint()) - 1;
      case 0xfc -> operands.readVarint() >= 10 ? -3 : 0; // memory.copy and memory.fill
      default -> isStore(opcode) ? -2 : isBinary(opcode) ? -1 : 0;
    };
  }

  private static boolean isStore(int opcode) {
    return opcode >= 0x36 && opcode <= 0x3e;
  }

  /** The comparisons, then the arithmetic on i32, i64, f32 and f64. */
  private static boolean isBinary(int opcode) {
    return (opcode >= 0x46 && opcode <= 0x66 && opcode != 0x50)
        || (opcode >= 0x6a && opcode <= 0x78)
        || (opcode >= 0x7c && opcode <= 0x8a)
        || (opcode >= 0x92 && opcode <= 0x98)
        || (opcode >= 0xa0 && opcode <= 0xa6);
  }
}
