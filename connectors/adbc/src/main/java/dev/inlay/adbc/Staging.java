package dev.inlay.adbc;

import dev.inlay.tables.convert.Draft;
import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StoredTable;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A hidden folder where an ingest finishes its file before any table changes. A commit is a series
 * of renames, which are undone if one fails, or for a table that is not local one upload. Closing
 * deletes whatever is in the folder by then.
 */
final class Staging implements Closeable {
  private final Path root;
  private final Path fresh;
  private final String part =
      "part-" + System.currentTimeMillis() + "-" + UUID.randomUUID() + StoredTable.EXTENSION;
  private boolean holdsUsersFiles;

  private record Move(Path from, Path to) {}

  Staging(Location database) throws IOException {
    root =
        database instanceof LocalLocation local
            ? Files.createDirectory(local.path().resolve(".ingest-" + UUID.randomUUID()))
            : Files.createTempDirectory("inlay-ingest");
    fresh = Files.createDirectory(root.resolve("new"));
  }

  /** Where to write the new file. */
  Path file() {
    return fresh.resolve(part);
  }

  void create(Location table) throws IOException {
    if (table instanceof LocalLocation local) {
      Files.move(fresh, local.path());
    } else {
      append(table);
    }
  }

  void append(Location table) throws IOException {
    if (table instanceof LocalLocation local) {
      Files.move(file(), local.path().resolve(part));
      return;
    }
    try (Draft upload = Draft.create(table.resolve(part), false)) {
      upload.fill(Files.newInputStream(file()));
      upload.commit();
    }
  }

  /**
   * Replaces a table's data files and no others. A folder is out of sight meanwhile, so that no
   * query finds half of it. A single file, or a link, gives way to a folder of the given name.
   */
  void replace(Path table, List<FileSet.Member> data, String name) throws IOException {
    Path aside = root.resolve(table.getFileName() + ".old");
    var moves = new ArrayList<>(List.of(new Move(table, aside)));
    if (!Files.isDirectory(table, LinkOption.NOFOLLOW_LINKS)) {
      moves.add(new Move(fresh, table.resolveSibling(name)));
      commit(moves);
      return;
    }
    for (FileSet.Member member : data) {
      requireNoLinkAbove(table, member);
      Path retired = root.resolve(moves.size() + "-" + member.location().name());
      moves.add(new Move(aside.resolve(member.relative()), retired));
    }
    moves.add(new Move(file(), aside.resolve(part)));
    moves.add(new Move(aside, table));
    commit(moves);
    for (FileSet.Member member : data) {
      deleteEmptyFolders(table, member);
    }
  }

  private void commit(List<Move> moves) throws IOException {
    int done = 0;
    holdsUsersFiles = true;
    try {
      for (; done < moves.size(); done++) {
        Files.move(moves.get(done).from(), moves.get(done).to());
      }
    } catch (IOException failure) {
      undo(moves.subList(0, done), failure);
      holdsUsersFiles = false;
      throw failure;
    }
    holdsUsersFiles = false;
  }

  private void undo(List<Move> moves, IOException cause) throws IOException {
    try {
      for (int i = moves.size() - 1; i >= 0; i--) {
        Files.move(moves.get(i).to(), moves.get(i).from());
      }
    } catch (IOException failure) {
      failure.addSuppressed(cause);
      throw new IOException(
          "the table could not be replaced (%s) or put back; its files are in %s"
              .formatted(cause, root),
          failure);
    }
  }

  private static void requireNoLinkAbove(Path table, FileSet.Member member) throws IOException {
    for (Path folder : foldersAbove(table, member)) {
      if (Files.isSymbolicLink(folder)) {
        throw new IOException(
            table + " is left alone, as some of its files lie behind the link " + folder);
      }
    }
  }

  private static void deleteEmptyFolders(Path table, FileSet.Member member) throws IOException {
    for (Path folder : foldersAbove(table, member)) {
      try {
        Files.deleteIfExists(folder);
      } catch (DirectoryNotEmptyException holdsOtherFiles) {
        return;
      }
    }
  }

  /** The folders between a table and its file, innermost first. */
  private static List<Path> foldersAbove(Path table, FileSet.Member member) {
    return Stream.iterate(table.resolve(member.relative()).getParent(), Path::getParent)
        .takeWhile(folder -> !Objects.equals(folder, table))
        .toList();
  }

  @Override
  public void close() throws IOException {
    if (!holdsUsersFiles) {
      try (Stream<Path> all = Files.walk(root)) {
        for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
