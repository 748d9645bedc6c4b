package dev.inlay.pages.authoring;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.internal.WasmBinary;
import java.util.ArrayList;
import java.util.List;

/** Finds what toolchains put in a module that readers accept, and then run wrongly. */
final class Hazards {
  /** The export that runs a WASI reactor's constructors. */
  static final String INITIALIZE = "_initialize";

  private Hazards() {}

  static List<String> of(WasmBinary binary) {
    var hazards = new ArrayList<String>();
    if (binary.exports.containsKey(INITIALIZE)) {
      hazards.add(
          "it exports _initialize, which readers never call;"
              + " 'inlay decoder prepare' makes it the start function");
    }
    for (int i = 0; i < binary.bodies.size(); i++) {
      int function = binary.firstDefined() + i;
      if (claimsAllMemory(binary, function, binary.bodies.get(i))) {
        hazards.add(
            binary.describe(function)
                + ": it reads memory.size without growing the memory, as an allocator does that"
                + " takes the host's buffers for its heap; with wasi-libc, link inlay_sbrk.c");
      }
    }
    return hazards;
  }

  /**
   * The size tells a decoder where its own pages lie only beside the {@code memory.grow} that adds
   * them, with no branch between the two.
   */
  private static boolean claimsAllMemory(WasmBinary binary, int function, byte[] body) {
    List<Instruction> code;
    try {
      code = FunctionBody.read(binary.signature(function), body).code();
    } catch (CorruptDataException e) {
      return false; // Readers refuse this function, and the review says so.
    }
    boolean measures = false;
    boolean grows = false;
    for (Instruction instruction : code) {
      int opcode = instruction.opcode();
      measures |= opcode == Instruction.MEMORY_SIZE;
      grows |= opcode == Instruction.MEMORY_GROW;
      if (opcode >= Instruction.LOOP && opcode <= Instruction.RETURN) {
        if (measures && !grows) {
          return true;
        }
        measures = false;
        grows = false;
      }
    }
    return false;
  }
}
