package dev.inlay.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.testing.MemoryFile;
import dev.inlay.parquet.testing.RandomTables;
import dev.inlay.parquet.testing.Stock;
import dev.inlay.parquet.testing.Table;
import dev.inlay.parquet.testing.Tables;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicOutputTest {
  private static final Table TABLE =
      RandomTables.table(RandomTables.everyType(), 200, new Random(1));

  @TempDir Path folder;

  private Path target() {
    return folder.resolve("out.parquet");
  }

  private AtomicOutput output(boolean hadoop, boolean replace) throws IOException {
    return hadoop
        ? AtomicOutput.create(
            new org.apache.hadoop.fs.Path(target().toUri()), new Configuration(), replace)
        : AtomicOutput.create(target(), replace);
  }

  /** Without the checksum files of Hadoop's local file system. */
  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> !name.endsWith(".crc"))
          .toList();
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFileAppearsOnlyOnCommit(boolean hadoop) throws IOException {
    try (AtomicOutput abandoned = output(hadoop, false)) {
      Converter.convert(Stock.write(TABLE), abandoned, Tables.DUAL);
      assertThat(names()).singleElement().matches(AtomicOutput::isTemporary);
    }
    assertThat(folder).isEmptyDirectory();

    try (AtomicOutput output = output(hadoop, false)) {
      Converter.convert(Stock.write(TABLE), output, Tables.DUAL);
      output.commit();
    }
    assertThat(names()).containsExactly("out.parquet");
    Tables.read(new LocalInputFile(target())).assertSameAs(TABLE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void nothingIsReplacedUnlessAskedEvenIfItAppearsMeanwhile(boolean hadoop) throws IOException {
    try (AtomicOutput output = output(hadoop, false)) {
      output.create(0).write(1);
      Files.writeString(target(), "theirs");

      assertThatThrownBy(output::commit).isInstanceOf(FileAlreadyExistsException.class);
    }
    assertThatThrownBy(() -> output(hadoop, false)).isInstanceOf(FileAlreadyExistsException.class);
    assertThat(target()).hasContent("theirs");
    assertThat(names()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @DisabledOnOs(OS.WINDOWS)
  void aReplacedPrivateFileStaysPrivate(boolean hadoop) throws IOException {
    Files.setPosixFilePermissions(
        Files.writeString(target(), "old"), PosixFilePermissions.fromString("rw-------"));

    try (AtomicOutput output = output(hadoop, true)) {
      output.create(0).write('n');
      output.commit();
    }

    assertThat(target()).hasContent("n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(target())))
        .isEqualTo("rw-------");
  }

  @Test
  void aFolderIsNeverReplaced() {
    assertThatThrownBy(() -> AtomicOutput.create(folder, true))
        .hasMessageContaining("not a regular file");
  }

  @Test
  void convertingOntoTheInputLosesNothing() throws IOException {
    var input = new LocalInputFile(Files.write(target(), Stock.write(TABLE).bytes()));

    assertThatThrownBy(() -> Converter.convert(input, new LocalOutputFile(target()), Tables.DUAL))
        .isInstanceOf(FileAlreadyExistsException.class);
    try (AtomicOutput output = output(false, true)) {
      Converter.convert(input, output, Tables.COMPACT);
      Stock.read(input).assertSameAs(TABLE);
      output.commit();
    }
    Tables.read(new LocalInputFile(target())).assertSameAs(TABLE);
  }

  @Test
  void aFullDiskAtAnyPointLeavesTheOldFileAndNothingElse() throws IOException {
    MemoryFile input = Stock.write(TABLE);
    long length = Tables.convert(input, Tables.DUAL).getLength();
    Files.writeString(target(), "old");

    for (long room :
        new long[] {0, 100, length / 3, length / 2, length - 2000, length - 9, length - 1}) {
      try (AtomicOutput output = output(false, true)) {
        assertThatThrownBy(() -> Converter.convert(input, new SmallDisk(output, room), Tables.DUAL))
            .isExactlyInstanceOf(IOException.class)
            .hasMessage("No space left on device");
      }
      assertThat(target()).hasContent("old");
      assertThat(names()).hasSize(1);
    }
  }

  private record SmallDisk(OutputFile file, long room) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSizeHint) throws IOException {
      PositionOutputStream out = file.create(blockSizeHint);
      return new DelegatingPositionOutputStream(out) {
        @Override
        public long getPos() throws IOException {
          return out.getPos();
        }

        @Override
        public void write(byte[] bytes) throws IOException {
          write(bytes, 0, bytes.length);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          int fits = (int) Math.min(length, room - out.getPos());
          out.write(bytes, offset, fits);
          if (fits < length) {
            throw new IOException("No space left on device");
          }
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) throws IOException {
      return create(blockSizeHint);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }
}
