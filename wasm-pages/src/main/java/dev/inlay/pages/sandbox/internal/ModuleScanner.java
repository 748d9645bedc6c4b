package dev.inlay.pages.sandbox.internal;

import dev.inlay.pages.CorruptDataException;
import dev.inlay.pages.DecoderException;
import dev.inlay.pages.Place;
import dev.inlay.pages.internal.ByteInput;
import dev.inlay.pages.internal.ByteOutput;
import dev.inlay.pages.internal.WasmBinary;
import dev.inlay.pages.sandbox.Limit;
import dev.inlay.pages.sandbox.SandboxLimits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;

/**
 * Walks a module before Chicory sees it, because Chicory allocates whatever a module declares. It
 * refuses features outside the ABI, applies the limits, and makes a copy whose code is metered.
 */
final class ModuleScanner {
  private static final Place PLACE = new Place("module");
  private static final byte[] PREAMBLE = WasmBinary.preamble();
  private static final int FUNCTION_REFERENCE = 0x70;
  private static final int WASM_PAGE = 1 << 16;

  /**
   * @param metered the module without custom sections and with work charges in its code
   * @param outline the module with empty functions, which parses quickly and is enough to
   *     instantiate it
   */
  record Result(byte[] metered, byte[] outline, Map<Limit, Long> measures) {}

  private final SandboxLimits limits;
  private final Map<Limit, Long> measures = new EnumMap<>(Limit.class);
  private final OperandStack.Calls calls =
      new OperandStack.Calls(new ArrayList<>(), new ArrayList<>());

  private long elementCount;

  ModuleScanner(SandboxLimits limits) {
    this.limits = limits;
  }

  OperandStack.Calls calls() {
    return calls;
  }

  Map<Limit, Long> measures() {
    return measures;
  }

  static Result scan(byte[] module, SandboxLimits limits) throws DecoderException {
    try {
      return new ModuleScanner(limits).module(module);
    } catch (CorruptDataException e) {
      throw new DecoderException(PLACE, "it is not valid WebAssembly: " + e.getMessage(), e);
    }
  }

  static DecoderException unsupported(String feature) {
    return new DecoderException(PLACE, "it uses " + feature + ", which decoders may not");
  }

  /** Records and checks an amount, and returns it. */
  long measure(Limit limit, long amount) throws DecoderException {
    limits.check(limit, amount);
    measures.put(limit, Math.max(amount, measures.getOrDefault(limit, 0L)));
    return amount;
  }

  long add(Limit limit, long amount) throws DecoderException {
    limits.check(limit, amount);
    measure(limit, measures.getOrDefault(limit, 0L) + amount);
    return amount;
  }

  private Result module(byte[] module) throws CorruptDataException, DecoderException {
    measure(Limit.MODULE_BYTES, module.length);
    var in = new ByteInput(ByteBuffer.wrap(module), new Place("sections"));
    if (!Arrays.equals(in.readBytes(PREAMBLE.length), PREAMBLE)) {
      throw new CorruptDataException(
          new Place("preamble"), "it does not start as a version 1 core module does");
    }
    var metered = new ByteOutput(module.length).write(PREAMBLE);
    var outline = new ByteOutput().write(PREAMBLE);
    while (in.remaining() > 0) {
      int id = in.readByte();
      byte[] content = in.readBytes(in.readVarint());
      var section = new ByteInput(ByteBuffer.wrap(content), new Place("section " + id));
      if (id == WasmBinary.CODE) {
        content = code(section);
        byte[] empty = emptyBodies(measures.getOrDefault(Limit.FUNCTIONS, 0L));
        outline.writeByte(id).writeVarint(empty.length).write(empty);
      } else if (id != WasmBinary.CUSTOM) {
        section(id, section);
        outline.writeByte(id).writeVarint(content.length).write(content);
      }
      if (id != WasmBinary.CUSTOM) {
        metered.writeByte(id).writeVarint(content.length).write(content);
      }
    }
    return new Result(metered.toArray(), outline.toArray(), measures);
  }

  void section(int id, ByteInput in) throws CorruptDataException, DecoderException {
    long count = in.readVarint();
    switch (id) {
      case 1 -> {
        for (long left = add(Limit.TYPES, count); left > 0; left--) {
          functionType(in);
        }
      }
      case 2 -> {
        if (count > 0) {
          throw unsupported("imports");
        }
      }
      case 3 -> {
        for (long left = add(Limit.FUNCTIONS, count); left > 0; left--) {
          calls.byFunction().add(calls.ofType(in.readVarint()));
        }
      }
      case 4 -> {
        for (long left = add(Limit.TABLES, count); left > 0; left--) {
          if (in.readByte() != FUNCTION_REFERENCE) {
            throw unsupported("reference types");
          }
          measure(Limit.TABLE_ELEMENTS, initialSize(in));
        }
      }
      case 5 -> {
        if (count > 1) {
          throw unsupported("a second memory");
        }
        if (count == 1) {
          measure(Limit.INSTANCE_MEMORY, Math.min(initialSize(in), 1L << 32) * WASM_PAGE);
        }
      }
      case 6 -> {
        for (long left = add(Limit.GLOBALS, count); left > 0; left--) {
          valueType(in.readByte());
          in.readByte();
          constant(in);
        }
      }
      case 7 -> {
        for (long left = add(Limit.EXPORTS, count); left > 0; left--) {
          in.readSlice(in.readVarint());
          in.readByte();
          in.readVarint();
        }
      }
      case 8, 12 -> {} // The start function and the data count are one number each.
      case 9, 11 -> {
        for (long left = measure(Limit.SEGMENTS, count); left > 0; left--) {
          segment(in, id == 9);
        }
      }
      case 13 -> throw unsupported("exceptions");
      default -> throw new CorruptDataException(new Place("section " + id), "its id is unknown");
    }
  }

  private void functionType(ByteInput in) throws CorruptDataException, DecoderException {
    if (in.readByte() != WasmBinary.FUNCTION_TYPE) {
      throw unsupported("GC types");
    }
    long parameters = measure(Limit.PARAMETERS, in.readVarint());
    for (long left = parameters; left > 0; left--) {
      valueType(in.readByte());
    }
    long results = in.readVarint();
    if (results > 1) {
      throw unsupported("multiple values");
    }
    if (results == 1) {
      valueType(in.readByte());
    }
    calls.byType().add((int) (results - parameters));
  }

  static void valueType(int type) throws DecoderException {
    if (type == 0x7b) {
      throw unsupported("SIMD");
    }
    if (type < 0x7c || type > 0x7f) {
      throw unsupported("reference or GC types");
    }
  }

  private static long initialSize(ByteInput in) throws CorruptDataException, DecoderException {
    int flags = in.readByte();
    if (flags > 1) {
      throw unsupported((flags & 2) != 0 ? "shared memory (threads)" : "64-bit memory");
    }
    long initial = in.readVarint();
    if (flags == 1) {
      in.readVarint();
    }
    return initial;
  }

  private static void constant(ByteInput in) throws CorruptDataException, DecoderException {
    if (!FunctionMeter.skipConstant(in.readByte(), in) || in.readByte() != FunctionMeter.END) {
      throw unsupported("an initializer that is not a plain number");
    }
  }

  private void segment(ByteInput in, boolean elements)
      throws CorruptDataException, DecoderException {
    if (in.readVarint() != 0) {
      throw unsupported("passive segments, or segments for a second memory or table");
    }
    constant(in);
    long length = in.readVarint();
    if (elements) {
      elementCount += measure(Limit.TABLE_ELEMENTS, length);
      measure(Limit.TABLE_ELEMENTS, elementCount);
      for (long left = length; left > 0; left--) {
        in.readVarint();
      }
    } else {
      in.readSlice(length);
    }
  }

  private static byte[] emptyBodies(long count) {
    var out = new ByteOutput().writeVarint(count);
    for (long left = count; left > 0; left--) {
      out.writeVarint(2).writeVarint(0).writeByte(FunctionMeter.END);
    }
    return out.toArray();
  }

  private byte[] code(ByteInput in) throws CorruptDataException, DecoderException {
    add(Limit.CODE_BYTES, in.remaining());
    long count = measure(Limit.FUNCTIONS, in.readVarint());
    var out = new ByteOutput().writeVarint(count);
    for (long left = count; left > 0; left--) {
      byte[] body =
          FunctionMeter.meter(in.readBytes(measure(Limit.FUNCTION_BYTES, in.readVarint())), this);
      out.writeVarint(body.length).write(body);
    }
    return out.toArray();
  }
}
