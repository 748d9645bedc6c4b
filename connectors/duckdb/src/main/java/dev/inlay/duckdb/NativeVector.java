package dev.inlay.duckdb;

import com.sun.jna.Pointer;
import dev.inlay.duckdb.internal.CApi;
import dev.inlay.duckdb.internal.Call;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;

/** A vector of the C API. */
record NativeVector(Call call, long handle) implements OutputVector {
  @Override
  public ByteBuffer data(long bytes) throws IOException {
    return buffer(word(CApi.vectorGetDataMutable(handle, call.out, call.error)), bytes);
  }

  @Override
  public ByteBuffer validity(int entries) throws IOException {
    long bits = word(CApi.vectorFlatGetValidityMutable(handle, call.out, call.error));
    return buffer(bits, (entries + 7L) / Byte.SIZE);
  }

  @Override
  public long keep(byte[] bytes, boolean text) throws IOException {
    long arena = word(CApi.vectorGetArena(handle, call.out, call.error));
    long address = word(CApi.arenaAllocate(arena, bytes.length, call.out, call.error));
    new Pointer(address).write(0, bytes, 0, bytes.length);
    if (text && CApi.validateUtf8(new long[] {address, bytes.length}, call.error) != 0) {
      CApi.errorInfoDestroy(call.error);
      return 0;
    }
    return address;
  }

  @Override
  public NativeVector structField(int index) throws IOException {
    return new NativeVector(call, word(CApi.vectorGetChild(handle, index, call.out, call.error)));
  }

  @Override
  public OutputVector listElements(int count) throws IOException {
    NativeVector elements = structField(0);
    elements.setSize(count);
    return elements;
  }

  /**
   * Becomes a view of some entries of another vector of its type, which must never change.
   *
   * @param entries their positions as 32-bit integers, from the offset on
   */
  void pick(long source, byte[] entries, int offset, int count) throws IOException {
    word(CApi.vectorReference(handle, source, call.error));
    long selection = CApi.v1CreateSelectionVector(count);
    try {
      new Pointer(CApi.v1SelectionVectorGetDataPtr(selection))
          .write(0, entries, offset, Integer.BYTES * count);
      CApi.v1SliceVector(handle, selection, count);
    } finally {
      CApi.v1DestroySelectionVector(selection);
    }
  }

  void setSize(int count) throws IOException {
    word(CApi.vectorSetSize(handle, count, call.error));
  }

  private static ByteBuffer buffer(long address, long bytes) {
    return new Pointer(address).getByteBuffer(0, bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private long word(int status) throws IOException {
    try {
      return call.word(status);
    } catch (SQLException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
  }
}
