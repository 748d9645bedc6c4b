package dev.inlay.parquet.internal.write;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * Who may use a file, on any file system, and what a new file takes from those that it comes from.
 *
 * @param owner null for whoever creates the file
 * @param group null for the group that a new file gets
 * @param mode the nine permission bits, as {@code chmod} takes them
 */
public record FileAccess(@Nullable String owner, @Nullable String group, int mode) {
  private static final int OWNER = 0700;
  private static final int GROUP = 0070;
  private static final int OTHERS = 0007;
  private static final int READ = 0444;
  private static final int READ_AND_WRITE = 0666;

  /** Changes a file that has no data yet. */
  interface Setter {
    void owner(String name) throws IOException;

    void group(String name) throws IOException;

    void mode(int mode) throws IOException;
  }

  /** Null if the file is absent or no regular file, or its file system has no permissions. */
  public static @Nullable FileAccess of(Path file) throws IOException {
    var view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
    if (view == null || !Files.isRegularFile(file)) {
      return null;
    }
    PosixFileAttributes attributes = view.readAttributes();
    int mode = attributes.permissions().stream().mapToInt(FileAccess::bit).sum();
    return new FileAccess(attributes.owner().getName(), attributes.group().getName(), mode);
  }

  static FileAccess of(FileStatus status) {
    return new FileAccess(
        status.getOwner(), status.getGroup(), status.getPermission().toShort() & 0777);
  }

  /**
   * What an output must be given, or null if the file system's defaults will do. It keeps the
   * access of the file that it replaces, and is closed to whoever cannot read its input.
   */
  static @Nullable FileAccess forOutput(@Nullable FileAccess replaced, @Nullable FileAccess input) {
    if (input == null || input.isPublic()) {
      return replaced;
    }
    int readers = OWNER | input.ifReading(GROUP) | input.ifReading(OTHERS);
    if (replaced != null) {
      return new FileAccess(replaced.owner, replaced.group, replaced.mode & readers);
    }
    int mode = (OWNER & READ_AND_WRITE) | (READ & readers);
    return new FileAccess(null, input.ifReading(GROUP) == 0 ? null : input.group, mode);
  }

  /** What is open only to those who may read both files. Null stands for a file without limits. */
  public static @Nullable FileAccess ofBoth(
      @Nullable FileAccess first, @Nullable FileAccess second) {
    if (first == null || first.isPublic()) {
      return second;
    } else if (second == null || second.isPublic()) {
      return first;
    }
    int both = first.mode & second.mode;
    return new FileAccess(
        first.owner, first.group, Objects.equals(first.group, second.group) ? both : both & OWNER);
  }

  private boolean isPublic() {
    return (mode & READ & ~OWNER) == (READ & ~OWNER);
  }

  private int ifReading(int users) {
    return (mode & users & READ) == 0 ? 0 : users;
  }

  /** The permissions to create the file with, so that nobody else opens it before it is set. */
  static int ownerOnly() {
    return OWNER & READ_AND_WRITE;
  }

  /** Only an administrator may give a file away. Another group gets no more than everyone. */
  void applyTo(Setter file) throws IOException {
    int granted = mode;
    try {
      if (group != null) {
        file.group(group);
      }
    } catch (IOException refused) {
      granted &= ~GROUP | (mode & OTHERS) << 3;
    }
    file.mode(granted);
    try {
      if (owner != null) {
        file.owner(owner);
      }
    } catch (IOException refused) {
      // The file stays its writer's.
    }
  }

  static Set<PosixFilePermission> permissions(int mode) {
    Set<PosixFilePermission> permissions = EnumSet.allOf(PosixFilePermission.class);
    permissions.removeIf(permission -> (mode & bit(permission)) == 0);
    return permissions;
  }

  private static int bit(PosixFilePermission permission) {
    return switch (permission) {
      case OWNER_READ -> 0400;
      case OWNER_WRITE -> 0200;
      case OWNER_EXECUTE -> 0100;
      case GROUP_READ -> 040;
      case GROUP_WRITE -> 020;
      case GROUP_EXECUTE -> 010;
      case OTHERS_READ -> 04;
      case OTHERS_WRITE -> 02;
      case OTHERS_EXECUTE -> 01;
    };
  }
}
