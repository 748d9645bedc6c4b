package dev.inlay.cli.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.cli.UsageException;
import dev.inlay.tables.convert.Draft;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that ask for a page. */
public final class HtmlOutput {
  @Option(
      names = "--html",
      paramLabel = "OUT",
      description = "Also writes a self-contained page with charts and a map of the file's bytes.")
  private @Nullable String target;

  @Option(names = "--force", description = "Replaces the page if it exists.")
  private boolean force;

  /** Refuses, before any work is done, to replace an input or, without --force, anything. */
  public void check(List<Location> inputs) throws IOException {
    if (target == null || !Location.of(target).exists()) {
      return;
    }
    URI identity = Location.of(target).identity();
    for (Location input : inputs) {
      if (input.identity().equals(identity)) {
        throw new UsageException("--html: " + target + " is an input");
      }
    }
    if (!force) {
      throw new IOException(target + " already exists; --force replaces it");
    }
  }

  /** Makes the page and writes it, if one was asked for. */
  public void write(Supplier<Page> page) throws IOException {
    if (target == null) {
      return;
    }
    try (InputStream style = Objects.requireNonNull(Page.class.getResourceAsStream("page.css"))) {
      String html = page.get().html(new String(style.readAllBytes(), UTF_8));
      Draft.save(Location.of(target), force, html.getBytes(UTF_8));
    }
  }
}
