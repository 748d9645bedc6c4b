package dev.inlay.parquet.internal.format;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.format.CompressionCodec;

/** LZ4 and LZO, as one bare block or in Hadoop's frames. */
final class BlockCodecs {
  /** Fits Hadoop's default buffer of 256 kB, compressed or not. */
  private static final int FRAME_SIZE = 128 << 10;

  private BlockCodecs() {}

  /** Returns how many bytes came out. Files use the LZ4 id for both forms, so both are tried. */
  static int decompress(
      CompressionCodec codec,
      byte[] input,
      int offset,
      int length,
      byte[] output,
      int at,
      int size) {
    Decompressor blocks =
        codec == CompressionCodec.LZO ? new LzoDecompressor() : new Lz4Decompressor();
    if (codec != CompressionCodec.LZ4_RAW
        && unframe(blocks, ByteBuffer.wrap(input, offset, length), output, at, size)) {
      return size;
    }
    return blocks.decompress(input, offset, length, output, at, size);
  }

  /** A frame is its expanded length, then blocks that each follow their stored length. */
  private static boolean unframe(
      Decompressor blocks, ByteBuffer in, byte[] output, int at, int size) {
    int done = 0;
    try {
      while (in.hasRemaining()) {
        int frameLength = in.getInt();
        if (frameLength < 0 || frameLength > size - done) {
          return false;
        }
        for (int end = done + frameLength; done < end; ) {
          int stored = in.getInt();
          if (stored <= 0 || stored > in.remaining()) {
            return false;
          }
          int from = in.arrayOffset() + in.position();
          done += blocks.decompress(in.array(), from, stored, output, at + done, end - done);
          in.position(in.position() + stored);
        }
      }
    } catch (RuntimeException notFramed) {
      return false;
    }
    return done == size;
  }

  static byte[] compressLz4(byte[] input, int offset, int length) {
    var compressor = new Lz4Compressor();
    byte[] output = new byte[compressor.maxCompressedLength(length)];
    return Arrays.copyOf(
        output, compressor.compress(input, offset, length, output, 0, output.length));
  }

  static byte[] compressFramedLz4(byte[] input, int offset, int length) throws IOException {
    var output = new ByteArrayOutputStream();
    var frames = new DataOutputStream(output);
    for (int done = 0; done < length; done += FRAME_SIZE) {
      int frameLength = Math.min(FRAME_SIZE, length - done);
      byte[] block = compressLz4(input, offset + done, frameLength);
      frames.writeInt(frameLength);
      frames.writeInt(block.length);
      frames.write(block);
    }
    return output.toByteArray();
  }
}
