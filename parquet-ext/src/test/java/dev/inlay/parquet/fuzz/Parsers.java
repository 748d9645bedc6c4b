package dev.inlay.parquet.fuzz;

import dev.inlay.pages.ColumnType;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.PhysicalType;
import dev.inlay.pages.chunk.HeadPage;
import dev.inlay.pages.chunk.ModuleReport;
import dev.inlay.pages.chunk.PageEnvelope;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.pages.sandbox.SandboxLimits;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.foreign.ForeignFile;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.internal.format.Codecs;
import dev.inlay.parquet.internal.format.FileIndex;
import dev.inlay.parquet.internal.format.Footer;
import dev.inlay.parquet.internal.format.PageFrame;
import dev.inlay.parquet.internal.format.RangeList;
import dev.inlay.parquet.internal.format.Trailer;
import dev.inlay.parquet.testing.MemoryFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.parquet.format.CompressionCodec;

/**
 * The parsers of untrusted bytes, as fuzzing targets. Each may accept its input or throw {@link
 * InlayException}; anything else is a finding. {@code parquet-ext/fuzz} runs them under Jazzer.
 */
public enum Parsers {
  PAGE_HEADER {
    @Override
    void parse(byte[] input) throws IOException {
      var bytes = ByteBuffer.wrap(input);
      PageFrame.parse(bytes).body(bytes);
    }
  },
  FOOTER {
    @Override
    void parse(byte[] input) throws IOException {
      Footer.parse(ByteBuffer.wrap(input));
    }
  },
  INDEX {
    @Override
    void parse(byte[] input) throws IOException {
      Layout layout = input.length > 1 && input[1] == 1 ? Layout.DUAL : Layout.COMPACT;
      var trailer = Trailer.of(layout, 1 << 20, new byte[0], new byte[0]);
      var index = FileIndex.parse(ByteBuffer.wrap(input), trailer, 1, Seeds.COLUMNS);
      for (int column = 0; column < Seeds.COLUMNS; column++) {
        index.chunk(0, column);
      }
    }
  },
  HEAD_PAGE {
    @Override
    void parse(byte[] input) throws IOException {
      HeadPage head = HeadPage.parse(ByteBuffer.wrap(input));
      head.encodingTree();
      head.module();
    }
  },
  PAGE_ENVELOPE {
    @Override
    void parse(byte[] input) throws IOException {
      PageEnvelope.parse(ByteBuffer.wrap(input))
          .decodedBytes(ColumnType.of(PhysicalType.BYTE_ARRAY, 1, 1));
    }
  },
  /** The first byte is the length of the list, and the whole input is the original. */
  RANGE_LIST {
    @Override
    void parse(byte[] input) throws IOException {
      int length = input.length == 0 ? 0 : Math.min(input[0] & 0xff, input.length - 1);
      byte[] list =
          Arrays.copyOfRange(input, Math.min(1, input.length), Math.min(1 + length, input.length));
      for (ForeignRange range : RangeList.parse(list, input.length).ranges()) {
        ForeignFile.of("fuzzed", input).expand(range, "a range");
      }
    }
  },
  MODULE {
    @Override
    void parse(byte[] input) throws IOException {
      ModuleReport.check(DecoderModule.of("fuzzed", input), SandboxLimits.DEFAULT);
    }
  },
  /** The first byte picks the codec, and the second is the expanded size. */
  CODEC {
    @Override
    void parse(byte[] input) throws IOException {
      if (input.length >= 2) {
        var codec = CompressionCodec.findByValue(input[0] & 7);
        Codecs.decompress(codec, input, 2, input.length - 2, input[1] & 0xff);
      }
    }
  },
  /** Its seeds have no checksums, so that changes reach the decoders of standard pages. */
  FILE {
    @Override
    void parse(byte[] input) throws IOException {
      try (InlayFile file = InlayFile.open(new MemoryFile(input))) {
        Verifier.verify(file);
        file.describe();
      }
    }
  };

  abstract void parse(byte[] input) throws IOException;

  boolean accepts(byte[] input) throws IOException {
    try {
      parse(input);
      return true;
    } catch (InlayException refusal) {
      return false;
    }
  }

  /** Jazzer's entry point. The system property {@code parser} names the target. */
  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    valueOf(System.getProperty("parser")).accepts(input);
  }
}
