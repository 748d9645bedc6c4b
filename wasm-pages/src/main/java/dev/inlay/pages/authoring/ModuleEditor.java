package dev.inlay.pages.authoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.internal.WasmBinary;
import dev.inlay.pages.internal.WasmBinary.Signature;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Changes a valid module that has no imports. What it adds comes last, so no index moves. */
final class ModuleEditor {
  /** The data count, 12, stands before the code. */
  private static final int[] SECTION_ORDER = {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 10, 11};

  private final WasmBinary binary;
  private final Map<Integer, List<Integer>> spareGlobals = new HashMap<>();

  ModuleEditor(WasmBinary binary) {
    this.binary = binary;
  }

  WasmBinary binary() {
    return binary;
  }

  FunctionBody function(int index) throws CorruptDataException {
    return FunctionBody.read(binary.signature(index), binary.bodies.get(index));
  }

  void replace(int index, FunctionBody body) {
    binary.bodies.set(index, body.toBytes());
  }

  /** Returns the new function's index. */
  int add(FunctionBody body, String name) {
    if (!binary.types.contains(body.signature())) {
      binary.types.add(body.signature());
    }
    int index = binary.bodies.size();
    binary.functions.add(binary.types.indexOf(body.signature()));
    binary.bodies.add(body.toBytes());
    binary.names.put(index, name);
    return index;
  }

  /** The n-th mutable global of a type that the original code does not know. */
  int spareGlobal(int type, int n) throws CorruptDataException {
    List<Integer> spares = spareGlobals.computeIfAbsent(type, key -> new ArrayList<>());
    while (spares.size() <= n) {
      ByteInput old =
          WasmBinary.input(binary.sections.getOrDefault(WasmBinary.GLOBALS, new byte[1]));
      int count = WasmBinary.index(old);
      var out = new ByteOutput().writeVarint(count + 1L).write(old.readBytes(old.remaining()));
      Instruction.zero(type).write(out.writeByte(type).writeByte(1));
      binary.sections.put(WasmBinary.GLOBALS, out.writeByte(Instruction.END).toArray());
      spares.add(count);
    }
    return spares.get(n);
  }

  /** Has a function run when the module is instantiated, after any start function that it has. */
  void runAtStart(int function) throws CorruptDataException {
    int start = function;
    byte[] earlier = binary.sections.get(WasmBinary.START);
    int first = earlier == null ? function : WasmBinary.index(WasmBinary.input(earlier));
    if (first != function) {
      List<Instruction> code =
          List.of(
              new Instruction(Instruction.CALL, first),
              new Instruction(Instruction.CALL, function),
              new Instruction(Instruction.END));
      start = add(new FunctionBody(new Signature(List.of(), List.of()), List.of(), code), "start");
    }
    binary.sections.put(WasmBinary.START, new ByteOutput().writeVarint(start).toArray());
  }

  /** The module, with the functions' names as its only custom section. */
  byte[] toBytes() {
    var sections = new HashMap<>(binary.sections);
    sections.put(WasmBinary.TYPES, vector(binary.types, ModuleEditor::writeType));
    sections.put(WasmBinary.FUNCTIONS, vector(binary.functions, (out, i) -> out.writeVarint(i)));
    sections.put(WasmBinary.CODE, vector(binary.bodies, ModuleEditor::sized));
    sections.put(
        WasmBinary.EXPORTS,
        vector(
            binary.exports.entrySet(),
            (out, export) ->
                sized(out, export.getKey().getBytes(UTF_8))
                    .writeByte(export.getValue().kind())
                    .writeVarint(export.getValue().index())));
    var module = new ByteOutput().write(WasmBinary.preamble());
    for (int id : SECTION_ORDER) {
      byte[] content = sections.get(id);
      if (content != null) {
        sized(module.writeByte(id), content);
      }
    }
    if (!binary.names.isEmpty()) {
      ByteOutput section = sized(new ByteOutput(), "name".getBytes(UTF_8));
      sized(
          section.writeByte(WasmBinary.FUNCTION_NAMES),
          vector(
              binary.names.entrySet(),
              (out, name) ->
                  sized(out.writeVarint(name.getKey()), name.getValue().getBytes(UTF_8))));
      sized(module.writeByte(WasmBinary.CUSTOM), section.toArray());
    }
    return module.toArray();
  }

  private static void writeType(ByteOutput out, Signature type) {
    out.writeByte(WasmBinary.FUNCTION_TYPE)
        .write(vector(type.parameters(), ByteOutput::writeByte))
        .write(vector(type.results(), ByteOutput::writeByte));
  }

  private static <T> byte[] vector(Collection<T> items, BiConsumer<ByteOutput, T> writer) {
    var out = new ByteOutput().writeVarint(items.size());
    items.forEach(item -> writer.accept(out, item));
    return out.toArray();
  }

  private static ByteOutput sized(ByteOutput out, byte[] content) {
    return out.writeVarint(content.length).write(content);
  }
}
