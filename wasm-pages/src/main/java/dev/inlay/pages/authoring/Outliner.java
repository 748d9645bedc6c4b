package dev.inlay.pages.authoring;

import static dev.inlay.pages.authoring.Instruction.*;
import static dev.inlay.pages.internal.WasmBinary.I32;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.internal.WasmBinary.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Moves a region into a function of its own, the <em>part</em>. The part takes the inputs as
 * arguments and leaves the outputs in spare globals. It returns 0 if it ran to its end, or n if it
 * branched to the n-th exit, and the caller then takes that branch.
 *
 * <p>All parts share the spare globals, so no call may come between writing and reading them. That
 * number stays on the stack meanwhile, which keeps a later region from starting or ending there.
 */
final class Outliner {
  private final Flow flow;
  private final Region region;
  private final FunctionBody body;
  private final List<Integer> locals;
  private final List<Integer> inputs;
  private final List<Integer> exits;

  /** The global of each output, in the order of the locals. */
  private final Map<Integer, Integer> outputs = new TreeMap<>();

  /** By type, the new local and output for a value that a branch takes along. */
  private final Map<Integer, Integer> carriers = new HashMap<>();

  /** The new local for what the part returns. */
  private final int taken;

  Outliner(Flow flow, Region region, ModuleEditor editor) throws CorruptDataException {
    this.flow = flow;
    this.region = region;
    body = flow.body();
    inputs = region.inputs().stream().boxed().toList();
    exits = region.exits().stream().boxed().toList();
    locals = new ArrayList<>(body.locals());
    var changed = (BitSet) region.outputs().clone();
    for (int exit : exits) {
      int type = flow.carried(exit);
      if (type != EMPTY && carriers.putIfAbsent(type, locals.size()) == null) {
        changed.set(locals.size());
        locals.add(type);
      }
    }
    taken = locals.size();
    locals.add(I32);
    var counts = new HashMap<Integer, Integer>();
    for (int local : changed.stream().toArray()) {
      int type = locals.get(local);
      outputs.put(local, editor.spareGlobal(type, counts.merge(type, 1, Integer::sum) - 1));
    }
  }

  /** The region inside one block for each exit, the first innermost, and one for the result. */
  FunctionBody part() {
    var code = new ArrayList<Instruction>();
    code.add(new Instruction(BLOCK, I32));
    for (int i = exits.size() - 1; i >= 0; i--) {
      code.add(new Instruction(BLOCK, flow.carried(exits.get(i))));
    }
    int depth = 0;
    for (int at = region.start(); at < region.end(); at++) {
      Instruction instruction = body.code().get(at);
      code.add(flow.targets(at).length == 0 ? instruction : redirect(at, depth));
      depth += instruction.opensBlock() ? 1 : instruction.opcode() == END ? -1 : 0;
    }
    for (int n = 0; n <= exits.size(); n++) {
      Integer carrier = n == 0 ? null : carriers.get(flow.carried(exits.get(n - 1)));
      if (carrier != null) {
        code.add(new Instruction(LOCAL_SET, carrier));
      }
      code.add(number(n));
      code.add(new Instruction(BR, exits.size() - n));
      code.add(new Instruction(END));
    }
    outputs.forEach(
        (local, global) -> {
          code.add(new Instruction(LOCAL_GET, local));
          code.add(new Instruction(GLOBAL_SET, global));
        });
    code.add(new Instruction(END));
    return new FunctionBody(new Signature(List.of(), List.of(I32)), locals, code)
        .withParameters(inputs);
  }

  /** A branch that lies in so many of the region's own blocks. */
  private Instruction redirect(int at, int depth) {
    int opcode = body.code().get(at).opcode();
    long[] labels =
        Arrays.stream(flow.targets(at))
            .mapToLong(
                block ->
                    region.exits().get(block)
                        ? depth + exits.indexOf(block)
                        : flow.label(at, block))
            .toArray();
    return new Instruction(opcode == RETURN ? BR : opcode, labels);
  }

  /** The function with a call of the part in place of the region. */
  FunctionBody remainder(int part) {
    var code = new ArrayList<>(body.code().subList(0, region.start()));
    inputs.forEach(local -> code.add(new Instruction(LOCAL_GET, local)));
    code.add(new Instruction(CALL, part));
    outputs.forEach(
        (local, global) -> {
          code.add(new Instruction(GLOBAL_GET, global));
          code.add(new Instruction(LOCAL_SET, local));
        });
    code.add(exits.isEmpty() ? new Instruction(DROP) : new Instruction(LOCAL_SET, taken));
    takeExit(code);
    if (body.code().get(region.end() - 1).leaves()) {
      code.add(new Instruction(UNREACHABLE)); // What follows may rely on not being reached.
    }
    code.addAll(body.code().subList(region.end(), body.code().size()));
    return new FunctionBody(body.signature(), locals, code)
        .withParameters(IntStream.range(0, body.signature().parameters().size()).boxed().toList());
  }

  private void takeExit(List<Instruction> code) {
    long[] labels = new long[exits.size() + 1];
    for (int n = 1; n <= exits.size(); n++) {
      int exit = exits.get(n - 1);
      int label = flow.label(region.start(), exit) + 1;
      Integer carrier = carriers.get(flow.carried(exit));
      if (carrier == null) {
        labels[n] = label;
      } else {
        code.addAll(
            List.of(
                new Instruction(LOCAL_GET, taken),
                number(n),
                new Instruction(I32_EQ),
                new Instruction(IF, EMPTY),
                new Instruction(LOCAL_GET, carrier),
                new Instruction(BR, label),
                new Instruction(END)));
      }
    }
    if (Arrays.stream(labels).anyMatch(label -> label > 0)) {
      code.addAll(
          List.of(
              new Instruction(BLOCK, EMPTY),
              new Instruction(LOCAL_GET, taken),
              new Instruction(BR_TABLE, labels),
              new Instruction(END)));
    }
  }
}
