package dev.inlay.pages.authoring;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.internal.WasmBinary;
import dev.inlay.pages.internal.WasmBinary.Signature;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;

/**
 * A function's code, with its last {@code end}.
 *
 * @param locals the type of each local, parameters first
 */
record FunctionBody(Signature signature, List<Integer> locals, List<Instruction> code) {
  /** As many as a JVM method has room for, if each is wide. */
  private static final int MOST_LOCALS = 32_000;

  static FunctionBody read(Signature signature, byte[] body) throws CorruptDataException {
    ByteInput in = WasmBinary.input(body);
    var locals = new ArrayList<>(signature.parameters());
    for (long groups = in.readVarint(); groups > 0; groups--) {
      int count = in.readVarint("a count of locals", MOST_LOCALS - locals.size());
      locals.addAll(Collections.nCopies(count, in.readByte()));
    }
    var code = new ArrayList<Instruction>();
    while (in.remaining() > 0) {
      code.add(Instruction.read(in));
    }
    return new FunctionBody(signature, locals, code);
  }

  /**
   * The same function with other parameters, and without the locals that it never uses.
   *
   * @param parameters the locals that take the arguments, in order
   */
  FunctionBody withParameters(List<Integer> parameters) {
    var numbers = new HashMap<Integer, Integer>();
    var types = new ArrayList<Integer>();
    for (int local : parameters) {
      numbers.put(local, types.size());
      types.add(locals.get(local));
    }
    var changed = new Signature(List.copyOf(types), signature.results());
    var renumbered = new ArrayList<Instruction>();
    for (Instruction instruction : code) {
      if (instruction.usesLocal()) {
        int local = instruction.index();
        if (numbers.putIfAbsent(local, types.size()) == null) {
          types.add(locals.get(local));
        }
        renumbered.add(new Instruction(instruction.opcode(), numbers.getOrDefault(local, 0)));
      } else {
        renumbered.add(instruction);
      }
    }
    return new FunctionBody(changed, types, renumbered);
  }

  byte[] toBytes() {
    var groups = new ByteOutput();
    int groupCount = 0;
    int first = signature.parameters().size();
    for (int next = first + 1; next <= locals.size(); next++) {
      if (next == locals.size() || !locals.get(next).equals(locals.get(first))) {
        groups.writeVarint(next - first).writeByte(locals.get(first));
        groupCount++;
        first = next;
      }
    }
    var out = new ByteOutput().writeVarint(groupCount).write(groups.toArray());
    code.forEach(instruction -> instruction.write(out));
    return out.toArray();
  }
}
