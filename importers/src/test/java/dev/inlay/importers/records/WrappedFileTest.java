package dev.inlay.importers.records;

import static org.apache.parquet.filter2.predicate.FilterApi.and;
import static org.apache.parquet.filter2.predicate.FilterApi.gtEq;
import static org.apache.parquet.filter2.predicate.FilterApi.longColumn;
import static org.apache.parquet.filter2.predicate.FilterApi.lt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import dev.inlay.pages.InlayException;
import dev.inlay.pages.sandbox.DecoderModule;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.RemoteFile;
import dev.inlay.parquet.Verifier;
import dev.inlay.parquet.WriteOptions;
import dev.inlay.parquet.foreign.ForeignChunk;
import dev.inlay.parquet.foreign.ForeignColumn;
import dev.inlay.parquet.foreign.ForeignImporter;
import dev.inlay.parquet.foreign.ForeignPage;
import dev.inlay.parquet.foreign.ForeignRange;
import dev.inlay.parquet.foreign.ForeignRange.Codec;
import dev.inlay.parquet.foreign.ForeignTable;
import dev.inlay.parquet.foreign.NamedFile;
import dev.inlay.parquet.foreign.Wrapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.SeekableInputStream;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** The format's extension, on a made-up format: two columns of longs, in blocks of every codec. */
class WrappedFileTest {
  private static final DecoderModule DECODER =
      DecoderModule.fromResource("records", FixedRecords.class, "records.wasm");
  private static final int BLOCK_ROWS = 500;
  private static final int PAGE_ROWS = 3 * BLOCK_ROWS;
  private static final int GROUP_ROWS = 4 * PAGE_ROWS;
  private static final int ROWS = 4 * GROUP_ROWS;

  @TempDir Path folder;
  private Path original;
  private final List<ForeignRange> ids = new ArrayList<>();
  private final List<ForeignRange> noise = new ArrayList<>();
  private final ForeignImporter importer =
      Wrapped.importer(file -> table(List.of(new Blocks("id", ids), new Blocks("noise", noise))));

  private record Blocks(String name, List<ForeignRange> blocks) implements ForeignColumn {
    @Override
    public Type type() {
      return RecordField.of(name, 0, StoredNumber.INT64).type();
    }

    @Override
    public ForeignChunk chunk(int leaf, long firstRow, long rowCount) {
      List<ForeignPage> pages = new ArrayList<>();
      for (int row = (int) firstRow; row < firstRow + rowCount; row += PAGE_ROWS) {
        List<ForeignRange> some = blocks.subList(row / BLOCK_ROWS, (row + PAGE_ROWS) / BLOCK_ROWS);
        pages.add(ForeignPage.flat(PAGE_ROWS, new byte[0], some));
      }
      byte[] head = RecordField.of(name, 0, StoredNumber.INT64).head(Long.BYTES);
      return new ForeignChunk(DECODER, head, pages);
    }
  }

  private static ForeignTable table(List<ForeignColumn> columns) {
    return new ForeignTable() {
      @Override
      public List<ForeignColumn> columns() {
        return columns;
      }

      @Override
      public List<Long> rowGroupRows(List<ForeignColumn> chosen) {
        return Collections.nCopies(ROWS / GROUP_ROWS, (long) GROUP_ROWS);
      }
    };
  }

  private static long noise(long row) {
    long mixed = row * 0x9e3779b97f4a7c15L;
    return (mixed ^ (mixed >>> 29)) * 0xbf58476d1ce4e5b9L;
  }

  private static List<Object> expected(int from, int to, boolean isId) {
    return LongStream.range(from, to).<Object>mapToObj(row -> isId ? row : noise(row)).toList();
  }

  /** The blocks lie in reverse order. */
  @BeforeEach
  void writeOriginal() throws IOException {
    var out = new ByteArrayOutputStream();
    for (int block = ROWS / BLOCK_ROWS - 1; block >= 0; block--) {
      for (boolean isId : List.of(true, false)) {
        var plain = ByteBuffer.allocate(BLOCK_ROWS * Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        expected(block * BLOCK_ROWS, (block + 1) * BLOCK_ROWS, isId)
            .forEach(value -> plain.putLong((Long) value));
        Codec codec = List.of(Codec.values()).get(block % Codec.values().length);
        byte[] stored = compress(codec, plain.array());
        (isId ? ids : noise)
            .add(0, new ForeignRange(out.size(), stored.length, codec, plain.limit()));
        out.write(stored);
      }
    }
    original = Files.write(folder.resolve("a b.bin"), out.toByteArray());
  }

  private static byte[] compress(Codec codec, byte[] plain) throws IOException {
    var bytes = new ByteArrayOutputStream();
    switch (codec) {
      case NONE -> bytes.write(plain);
      case LZ4 -> bytes.write(LZ4Factory.safeInstance().fastCompressor().compress(plain));
      case ZSTANDARD -> bytes.write(Zstd.compress(plain));
      default -> {
        try (OutputStream out =
            codec == Codec.XZ
                ? new XZOutputStream(bytes, new LZMA2Options(0))
                : new DeflaterOutputStream(bytes, new Deflater(1, codec == Codec.DEFLATE))) {
          out.write(plain);
        }
      }
    }
    return bytes.toByteArray();
  }

  private static void assertWhole(Wrapped found) {
    assertThat(found.values().get("id")).isEqualTo(expected(0, ROWS, true));
    assertThat(found.values().get("noise")).isEqualTo(expected(0, ROWS, false));
  }

  private static void flip(Path path, long offset) throws IOException {
    try (var file = new RandomAccessFile(path.toFile(), "rw")) {
      file.seek(offset);
      int old = file.read();
      file.seek(offset);
      file.write(old ^ 1);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsVerifiesAndUnwraps(boolean beside) throws IOException {
    Path wrapped = Wrapped.wrap(importer, original, beside);
    assertWhole(Wrapped.read(wrapped));
    try (InlayFile file = InlayFile.open(new LocalInputFile(wrapped))) {
      assertThat(Verifier.verify(file).problems()).isEmpty();
      assertThat(file.original().orElseThrow().beside()).isEqualTo(beside);
    }
    Wrapper.unwrap(new LocalInputFile(wrapped), new LocalOutputFile(folder.resolve("back")));
    assertThat(folder.resolve("back")).hasSameBinaryContentAs(original);
    assertThat(Files.size(wrapped) < Files.size(original) / 20).isEqualTo(beside);
  }

  @Test
  void readsOnlyTheChosenColumnsAndPages() throws IOException {
    Path sidecar = Wrapped.wrap(importer, original, true);
    long own = Files.size(sidecar);
    assertThat(Wrapped.read(sidecar, scan -> scan.columns("id")).stats().bytesRead())
        .isLessThanOrEqualTo(own + ids.stream().mapToLong(ForeignRange::length).sum());

    var few = and(gtEq(longColumn("id"), 7600L), lt(longColumn("id"), 7610L));
    Wrapped found = Wrapped.read(sidecar, scan -> scan.filter(few));
    assertThat(found.values().get("noise")).isEqualTo(expected(7600, 7610, false));
    assertThat(found.stats().sandboxPages()).isEqualTo(2);
    assertThat(found.stats().bytesRead()).isLessThan(own + Files.size(original) / 12);
  }

  @Test
  void splitsShareTheRowGroups() throws IOException {
    Path wrapped = Wrapped.wrap(importer, original, false);
    long step = Files.size(wrapped) / 4 + 1;
    for (int split = 0; split < 4; split++) {
      long start = split * step;
      assertThat(Wrapped.read(wrapped, scan -> scan.range(start, start + step)).values().get("id"))
          .isEqualTo(expected(split * GROUP_ROWS, (split + 1) * GROUP_ROWS, true));
    }
  }

  @Test
  void aConversionHoldsItsOwnValuesInEveryLayout() throws IOException {
    Path sidecar = Wrapped.wrap(importer, original, true);
    for (Layout layout : List.of(Layout.DUAL, Layout.COMPACT)) {
      Path converted = folder.resolve(layout.name());
      Converter.convert(
          new LocalInputFile(sidecar),
          new LocalOutputFile(converted),
          WriteOptions.DEFAULT.withLayout(layout).withEncoding("id", "auto"));
      assertWhole(Wrapped.read(converted));
      try (InlayFile file = InlayFile.open(converted)) {
        assertThat(file.original()).isEmpty();
      }
    }
  }

  @Test
  void aMissingOrRenamedOriginalIsAnError() throws IOException {
    Path sidecar = Wrapped.wrap(importer, original, true);
    Path unnamed = Files.copy(sidecar, folder.resolve("a b.bin.pq"));
    assertThatThrownBy(() -> InlayFile.open(unnamed)).hasMessageContaining("then .parquet");
    Files.delete(original);
    assertThatThrownBy(() -> InlayFile.open(sidecar))
        .isInstanceOf(InlayException.class)
        .hasMessageEndingWith("the original, a b.bin, is missing: it must lie beside this file");
  }

  @Test
  void aChangedOriginalIsAnErrorAtOnceOrAtItsPage() throws IOException {
    Path sidecar = Wrapped.wrap(importer, original, true);
    FileTime wrappedAt = Files.getLastModifiedTime(sidecar);
    Files.setLastModifiedTime(original, FileTime.fromMillis(wrappedAt.toMillis() + 1000));
    assertWhole(Wrapped.read(sidecar));

    flip(original, noise.get(20).offset());
    Files.setLastModifiedTime(original, FileTime.fromMillis(wrappedAt.toMillis() + 2000));
    assertThatThrownBy(() -> InlayFile.open(sidecar))
        .hasMessageEndingWith("has changed since it was wrapped: its SHA-256 differs");

    Files.setLastModifiedTime(original, FileTime.fromMillis(0));
    assertThatThrownBy(() -> Wrapped.read(sidecar))
        .hasMessageContainingAll("column noise", "has changed since it was wrapped", "CRC");
    try (InlayFile file = InlayFile.open(sidecar)) {
      assertThat(Verifier.verify(file).problems().get(0)).contains("SHA-256");
    }

    flip(original, 0);
    assertThatThrownBy(() -> InlayFile.open(sidecar)).hasMessageContaining("first or last bytes");
    Files.write(original, new byte[3]);
    assertThatThrownBy(() -> InlayFile.open(sidecar)).hasMessageContaining("it has 3 bytes, not");
  }

  @Test
  void aChangedByteGivesTheRightRowsOrOurOwnError() throws IOException {
    Path wrapped = Wrapped.wrap(importer, original, false);
    long end = Files.size(original) + 4;
    int refused = 0;
    for (long at = 5; at < Files.size(wrapped); at += at < end ? end / 8 : 131) {
      flip(wrapped, at);
      try {
        assertWhole(Wrapped.read(wrapped));
      } catch (InlayException e) {
        refused++;
      }
      flip(wrapped, at);
    }
    assertThat(refused).isGreaterThan(30);
    flip(wrapped, 100);
    assertThatThrownBy(
            () ->
                Wrapper.unwrap(
                    new LocalInputFile(wrapped), new LocalOutputFile(folder.resolve("b"))))
        .hasMessageEndingWith("the original inside the file is damaged: its SHA-256 differs");
  }

  @ParameterizedTest
  @ValueSource(ints = {-8, 8})
  void wrappingRefusesABlockThatExpandsToAnotherSize(int error) {
    for (int block = 1; block < Codec.values().length; block++) {
      ForeignRange sound = ids.get(block);
      int size = sound.size() + error;
      ids.set(block, new ForeignRange(sound.offset(), sound.length(), sound.codec(), size));
      assertThatThrownBy(() -> Wrapped.wrap(importer, original, true))
          .isInstanceOf(InlayException.class)
          .hasMessageContainingAll("column id", "bytes at offset " + sound.offset());
      ids.set(block, sound);
    }
  }

  /** Each range costs work, or a few bytes could have one block expanded for hours. */
  @Test
  void rangesThatYieldNoValuesUseUpTheGrantOfWork() {
    var empty = ForeignRange.stored(0, 0);
    var costly =
        new ForeignColumn() {
          private final Blocks sound = new Blocks("id", ids);

          @Override
          public String name() {
            return sound.name();
          }

          @Override
          public Type type() {
            return sound.type();
          }

          @Override
          public ForeignChunk chunk(int leaf, long firstRow, long rowCount) {
            ForeignChunk chunk = sound.chunk(leaf, firstRow, rowCount);
            List<ForeignPage> pages = new ArrayList<>();
            for (ForeignPage page : chunk.pages()) {
              List<ForeignRange> ranges = new ArrayList<>(page.ranges());
              IntStream.range(0, 60_000).forEach(unused -> ranges.add(empty));
              pages.add(ForeignPage.flat(page.rows(), new byte[0], ranges));
            }
            return new ForeignChunk(chunk.decoder(), chunk.head(), pages);
          }
        };
    assertThatThrownBy(
            () -> Wrapped.wrap(Wrapped.importer(file -> table(List.of(costly))), original, true))
        .hasMessageContaining("work budget");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRemoteFileIsFetchedInAFewRequests(boolean beside) throws IOException {
    var requests = new AtomicInteger();
    try (InlayFile file =
        InlayFile.open(new Remote(Wrapped.wrap(importer, original, beside), requests))) {
      assertWhole(Wrapped.read(file.scan()));
      assertThat(requests.getAndSet(0)).isBetween(2, 8);
      assertThat(Verifier.verify(file).problems()).isEmpty();
      assertThat(requests.get()).isBetween(1, 2);
    }
  }

  private record Remote(Path path, AtomicInteger requests) implements RemoteFile, NamedFile {
    @Override
    public String fileName() {
      return path.getFileName().toString();
    }

    @Override
    public InputFile sibling(String fileName) {
      return new Remote(path.resolveSibling(fileName), requests);
    }

    @Override
    public long getLength() throws IOException {
      return Files.size(path);
    }

    @Override
    public SeekableInputStream newStream() throws IOException {
      SeekableInputStream in = new LocalInputFile(path).newStream();
      return new DelegatingSeekableInputStream(in) {
        @Override
        public long getPos() throws IOException {
          return in.getPos();
        }

        @Override
        public void seek(long position) throws IOException {
          in.seek(position);
        }

        @Override
        public void readFully(byte[] bytes, int start, int length) throws IOException {
          requests.incrementAndGet();
          in.readFully(bytes, start, length);
        }
      };
    }
  }
}
