package dev.inlay.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.parquet.AtomicOutput;
import dev.inlay.parquet.Converter;
import dev.inlay.parquet.InlayFile;
import dev.inlay.parquet.Layout;
import dev.inlay.parquet.Scan;
import dev.inlay.parquet.WriteOptions;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.fs.viewfs.ConfigUtil;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.inotify.Event;
import org.apache.hadoop.hdfs.inotify.EventBatch;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.LocalInputFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Replaces files on a real HDFS on 127.0.0.1. It starts servers, so only {@code .ci/run} runs it.
 */
class HdfsServerCheck {
  private static final Configuration HADOOP = new Configuration();
  private static MiniDFSCluster cluster;
  private static DistributedFileSystem files;

  @BeforeAll
  static void start(@TempDir File folder) throws IOException {
    HADOOP.set("dfs.datanode.hostname", "127.0.0.1");
    cluster = new MiniDFSCluster.Builder(HADOOP, folder).numDataNodes(1).build();
    files = cluster.getFileSystem();
    ConfigUtil.addLink(HADOOP, "/mounted", URI.create(files.getUri() + "/"));
  }

  @AfterAll
  static void stop() {
    cluster.shutdown();
  }

  private static void writeSample(Path target, WriteOptions options) throws IOException {
    try (AtomicOutput output = AtomicOutput.create(target, HADOOP, true)) {
      var sample = new LocalInputFile(Product.ROOT.resolve("fixtures/sample.parquet"));
      Converter.convert(sample, output, options);
      output.commit();
    }
  }

  private static InlayFile open(Path path) throws IOException {
    return InlayFile.open(HadoopInputFile.fromPath(path, HADOOP));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileIsReplacedInOneRenameAndKeepsItsAccess(boolean mounted) throws Exception {
    Path path = files.makeQualified(new Path("/" + mounted + "/a.parquet"));
    writeSample(path, WriteOptions.DEFAULT.withEmbedAll());
    files.setOwner(path, "analyst", "finance");
    files.setPermission(path, new FsPermission("640"));
    var journal = files.getInotifyEventStream();

    writeSample(
        mounted ? new Path("viewfs:/mounted" + path.toUri().getPath()) : path,
        WriteOptions.DEFAULT.withLayout(Layout.COMPACT));

    List<Event.EventType> changes = new ArrayList<>();
    for (EventBatch batch = journal.poll(); batch != null; batch = journal.poll()) {
      List.of(batch.getEvents()).forEach(event -> changes.add(event.getEventType()));
    }
    assertThat(changes)
        .containsOnlyOnce(Event.EventType.RENAME)
        .doesNotContain(Event.EventType.UNLINK);
    assertThat(files.listStatus(path.getParent()))
        .singleElement()
        .extracting(FileStatus::getOwner, FileStatus::getGroup, FileStatus::getPermission)
        .containsExactly("analyst", "finance", new FsPermission("640"));
    try (InlayFile file = open(path)) {
      assertThat(file.layout()).isEqualTo(Layout.COMPACT);
    }
  }

  @Test
  void aScanOfAReplacedFileFailsRatherThanMixVersions() throws IOException {
    Path path = files.makeQualified(new Path("/scanned.parquet"));
    writeSample(path, WriteOptions.DEFAULT.withLayout(Layout.STANDARD));

    try (InlayFile file = open(path);
        Scan scan = file.scan().build()) {
      writeSample(path, WriteOptions.DEFAULT.withLayout(Layout.COMPACT));

      assertThatThrownBy(() -> scan.forEach(2, batch -> {})).hasMessageContaining("replaced");
    }
  }
}
