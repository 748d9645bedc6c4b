package dev.inlay.parquet.internal.write;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** A staged file on the local file system. */
public final class LocalStagedFile implements StagedFile {
  private static final int BUFFER_SIZE = 64 << 10;

  private final Path target;
  private final Path temporary;
  private final boolean replace;
  private @Nullable FileChannel channel;
  private boolean durable;

  public LocalStagedFile(Path path, boolean replace) throws IOException {
    if (Files.exists(path) && !Files.isRegularFile(path)) {
      throw new FileSystemException(path.toString(), null, "not a regular file");
    }
    if (!replace && Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    // A symbolic link stays, and the file that it points to is replaced.
    this.target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
    this.temporary = target.resolveSibling(StagedFile.newName());
    this.replace = replace;
    Path folder = target.getParent();
    if (folder == null || !Files.isDirectory(folder)) {
      throw new NoSuchFileException(String.valueOf(folder), null, "no such folder");
    }
  }

  @Override
  public PositionOutputStream open(long blockSizeHint) throws IOException {
    FileChannel opened =
        FileChannel.open(temporary, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    channel = opened;
    lock(opened);
    // What replaces a private file is private too, from its first byte.
    var replaced = Files.getFileAttributeView(target, PosixFileAttributeView.class);
    if (replaced != null && Files.exists(target)) {
      Files.setPosixFilePermissions(temporary, replaced.readAttributes().permissions());
    }
    return new Stream(opened);
  }

  /** Tells other processes that this file is not a leftover, where the file system has locks. */
  private static void lock(FileChannel file) {
    try {
      file.tryLock();
    } catch (IOException noLocks) {
      // The write does not depend on it.
    }
  }

  @Override
  public void publish() throws IOException {
    if (!durable) {
      throw new IOException(target + " was not written completely");
    }
    if (replace) {
      Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
      return;
    }
    // A link fails if the name is taken, whereas a move checks first and can lose a race.
    try {
      Files.createLink(target, temporary);
    } catch (FileAlreadyExistsException taken) {
      throw new FileAlreadyExistsException(target.toString());
    } catch (UnsupportedOperationException | FileSystemException noLinks) {
      Files.move(temporary, target);
    }
    Files.deleteIfExists(temporary);
  }

  @Override
  public void discard() throws IOException {
    try (FileChannel unused = channel) {
      Files.deleteIfExists(temporary);
    }
  }

  private final class Stream extends PositionOutputStream {
    private final FileChannel file;
    private final OutputStream out;
    private long position;

    Stream(FileChannel file) {
      this.file = file;
      this.out = new BufferedOutputStream(Channels.newOutputStream(file), BUFFER_SIZE);
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void write(int value) throws IOException {
      out.write(value);
      position++;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
      // A channel copies each write to a native buffer of the same size, and keeps that buffer.
      for (int done = 0; done < length; done += 16 * BUFFER_SIZE) {
        out.write(bytes, offset + done, Math.min(16 * BUFFER_SIZE, length - done));
      }
      position += length;
    }

    @Override
    public void flush() throws IOException {
      out.flush();
    }

    @Override
    public void close() throws IOException {
      if (file.isOpen()) {
        try (file) {
          out.flush();
          file.force(true);
          durable = file.size() == position;
        }
      }
    }
  }
}
