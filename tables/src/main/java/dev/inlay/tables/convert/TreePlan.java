package dev.inlay.tables.convert;

import static java.util.Objects.requireNonNull;

import dev.inlay.tables.files.FileSet;
import dev.inlay.tables.files.FileSet.Member;
import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.TableLogs;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which files of a tree become which outputs. Making the plan writes nothing. */
final class TreePlan {
  private final Location input;
  private final Location output;
  private final FileConverter converter;
  private final boolean merges;
  private final Map<String, List<Member>> inputsByOutput = new LinkedHashMap<>();
  private final Set<URI> inputIdentities = new HashSet<>();

  TreePlan(
      FileSet inputs, Location output, FileConverter converter, Receipts receipts, boolean merges)
      throws IOException {
    this.input = inputs.root();
    this.output = output;
    this.converter = converter;
    this.merges = merges;
    List<Member> members = FileConverter.dataFiles(inputs);
    if (output.exists() && !output.isFolder()) {
      throw new IllegalArgumentException(
          output + " is a file, but many inputs need a folder as output");
    }
    String outputPrefix = folderPrefix(output.identity());
    String inputPrefix = folderPrefix(input.identity());
    if (merges && outputPrefix.equals(inputPrefix)) {
      throw new IllegalArgumentException(
          output + " is the input's folder, which would hold each row twice");
    }
    boolean outputInsideInput =
        outputPrefix.startsWith(inputPrefix) && !outputPrefix.equals(inputPrefix);
    TableLogs logs = new TableLogs();
    for (Member member : members) {
      URI identity = member.location().identity();
      String path = name(identity);
      if (outputInsideInput
          && path.startsWith(outputPrefix)
          && !receipts.read(path.substring(outputPrefix.length())).entries().isEmpty()) {
        continue;
      }
      String relative = converter.outputName(member.relative());
      logs.requireNone(requireNonNull(output.resolve(relative).parent()));
      inputIdentities.add(identity);
      inputsByOutput
          .computeIfAbsent(merges ? folderOf(relative) : relative, key -> new ArrayList<>())
          .add(member);
    }
  }

  /** The start of a path up to its last slash, with that. */
  static String folderOf(String relative) {
    return relative.substring(0, relative.lastIndexOf('/') + 1);
  }

  Location input() {
    return input;
  }

  Location output() {
    return output;
  }

  FileConverter converter() {
    return converter;
  }

  /** The paths of the outputs below the root, as far as they are known: a merge's are not. */
  Set<String> outputs() {
    return merges ? Set.of() : inputsByOutput.keySet();
  }

  boolean isInput(Location file) throws IOException {
    return inputIdentities.contains(file.identity());
  }

  /** Whether this run merges a folder's files into the folder of an output. */
  boolean mergesInto(String relative, Location folder) throws IOException {
    List<Member> members = merges ? inputsByOutput.get(folderOf(relative)) : null;
    return members != null && members.get(0).folder().identity().equals(folder.identity());
  }

  /**
   * The tasks that can be tried. The listener hears of the others.
   *
   * @param held inputs whose rows are in outputs that are kept
   * @param superseded outputs that this run's merges take the place of
   */
  List<TreeTask> tasks(Set<URI> held, List<String> superseded, TreeListener listener)
      throws IOException {
    Map<String, List<String>> earlier =
        superseded.stream().collect(Collectors.groupingBy(TreePlan::folderOf));
    List<TreeTask> tasks = new ArrayList<>();
    for (Map.Entry<String, List<Member>> entry : inputsByOutput.entrySet()) {
      List<Member> members = new ArrayList<>();
      for (Member member : entry.getValue()) {
        if (!held.contains(member.location().identity())) {
          members.add(member);
        }
      }
      String clash =
          merges || members.isEmpty() ? null : clash(members, output.resolve(entry.getKey()));
      if (clash != null) {
        listener.failed(members.get(0).location(), new IOException(clash));
      } else if (!members.isEmpty()) {
        tasks.add(task(members, entry.getKey(), earlier.getOrDefault(entry.getKey(), List.of())));
      }
    }
    return tasks;
  }

  private @Nullable String clash(List<Member> members, Location target) throws IOException {
    if (members.size() > 1) {
      return "%s and %s would both become %s; convert them into different folders, with a glob"
          .formatted(members.get(0).location(), members.get(1).location(), target);
    }
    return isInput(target) ? target + " is itself an input; name another output folder" : null;
  }

  static TreeTask task(List<Member> members, String output, List<String> superseded) {
    return new TreeTask(
        members.stream().map(Member::relative).toList(),
        members.stream().mapToLong(member -> sizeOrZero(member.location())).sum(),
        output,
        superseded);
  }

  private static String name(URI identity) {
    return identity.getScheme() + "://" + identity.getAuthority() + identity.getPath();
  }

  private static String folderPrefix(URI folder) {
    return name(folder).replaceFirst("/*$", "/");
  }

  /** A file that cannot be measured fails in its own turn. */
  private static long sizeOrZero(Location file) {
    try {
      return file.size();
    } catch (IOException unreadable) {
      return 0;
    }
  }
}
