package dev.inlay.tables.s3;

import dev.inlay.tables.files.Location;
import dev.inlay.tables.files.StagedOutput;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.parquet.io.InputFile;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;

/**
 * An object in S3, or the objects whose keys start with this one and a slash. A location that came
 * from a listing answers from it, and so do those that are reached from it.
 */
public final class S3Location implements Location {
  public static final String PREFIX = "s3://";

  private final String bucket;
  private final String key;
  private final @Nullable Listing listing;
  private final Role role;

  /** One key can be both an object and a folder. */
  private enum Role {
    EITHER,
    FOLDER,
    FILE,
    PINNED_FILE
  }

  private S3Location(String bucket, String key, @Nullable Listing listing, Role role) {
    this.bucket = bucket;
    this.key = key;
    this.listing = listing != null && listing.knows(key) ? listing : null;
    this.role = role;
  }

  /** Takes {@code s3://bucket/key}, with the key as S3 has it, not percent-encoded. */
  public static Location parse(String text) {
    String[] parts = text.substring(PREFIX.length()).split("/", 2);
    if (!parts[0].matches("[\\w.-]+")) {
      // What stands there may be a secret.
      throw new IllegalArgumentException("expected s3://BUCKET/KEY, with a bucket's name alone");
    }
    return new S3Location(parts[0], "", null, Role.FOLDER)
        .resolve(parts.length == 1 ? "" : parts[1]);
  }

  String bucket() {
    return bucket;
  }

  String key() {
    return key;
  }

  @Override
  public String name() {
    return key.substring(key.lastIndexOf('/') + 1);
  }

  @Override
  public Location resolve(String relative) {
    String path = relative.startsWith("/") ? "" : key;
    for (String name : relative.split("/", -1)) {
      if (name.equals("..")) {
        path = Listing.parent(path);
      } else if (!name.isEmpty() && !name.equals(".")) {
        path = path.isEmpty() ? name : path + "/" + name;
      }
    }
    boolean folder = path.isEmpty() || relative.endsWith("/");
    return new S3Location(bucket, path, listing, folder ? Role.FOLDER : Role.EITHER);
  }

  @Override
  public Location absolute() {
    return this;
  }

  @Override
  public @Nullable Location parent() {
    return key.isEmpty() ? null : new S3Location(bucket, Listing.parent(key), listing, Role.FOLDER);
  }

  @Override
  public URI identity() throws IOException {
    try {
      return new URI("s3", bucket, "/" + key, null, null);
    } catch (URISyntaxException e) {
      throw new IOException(this + ": " + e.getReason(), e);
    }
  }

  @Override
  public Location listed() throws IOException {
    if (listing != null && (listing.knowsAllBelow(key) || !isFolder())) {
      return this;
    }
    // An object is asked for first, since that needs no right to list the bucket.
    Listing.Stat object = listing == null ? object() : null;
    Listing found = object == null || object.size() == 0 ? Listing.below(this, true) : null;
    return object != null && (found == null || !found.isFolder(key))
        ? new S3Location(bucket, key, Listing.ofObject(key, object), Role.FILE)
        : new S3Location(bucket, key, found, role);
  }

  @Override
  public Location pinned() throws IOException {
    Listing known = listing != null ? listing : Listing.ofObject(key, stat());
    return new S3Location(bucket, key, known, Role.PINNED_FILE);
  }

  @Override
  public boolean exists() throws IOException {
    return object() != null || isFolder();
  }

  @Override
  public boolean isFolder() throws IOException {
    if (key.isEmpty() || role == Role.FILE || role == Role.PINNED_FILE) {
      return key.isEmpty();
    }
    return listing != null ? listing.isFolder(key) : Listing.hasAny(this);
  }

  @Override
  public long size() throws IOException {
    return stat().size();
  }

  @Override
  public long modifiedMillis() throws IOException {
    return stat().modifiedMillis();
  }

  @Override
  public String version() throws IOException {
    return stat().etag();
  }

  private Listing.Stat stat() throws IOException {
    Listing.Stat object = object();
    if (object == null) {
      throw new NoSuchFileException(toString(), null, "no such file");
    }
    return object;
  }

  private Listing.@Nullable Stat object() throws IOException {
    if (role == Role.FOLDER) {
      return null;
    } else if (listing != null) {
      return listing.object(key);
    }
    try {
      HeadObjectResponse head = head();
      return new Listing.Stat(
          head.contentLength(), head.lastModified().toEpochMilli(), head.eTag());
    } catch (NoSuchFileException absent) {
      return null;
    }
  }

  HeadObjectResponse head() throws IOException {
    return Requests.send(this, s3 -> s3.headObject(request -> request.bucket(bucket).key(key)));
  }

  @Override
  public List<Location> children() throws IOException {
    Listing known =
        listing != null && listing.knowsChildren(key) ? listing : Listing.below(this, false);
    List<Location> children = new ArrayList<>();
    for (String folder : known.foldersIn(key)) {
      children.add(new S3Location(bucket, folder, known, Role.FOLDER));
    }
    for (String file : known.objectsIn(key)) {
      var child = new S3Location(bucket, file, known, Role.FILE);
      // Some tools mark a folder with an empty object of its name.
      if (child.size() > 0 || !known.isFolder(file)) {
        children.add(child);
      }
    }
    children.sort(Comparator.comparing(Location::name));
    return children;
  }

  /** Folders are only parts of keys. */
  @Override
  public void createParents() {}

  @Override
  public void delete() throws IOException {
    if (role != Role.FOLDER) {
      Requests.send(this, s3 -> s3.deleteObject(request -> request.bucket(bucket).key(key)));
    }
  }

  /** If it is known which version is being replaced, no other one is. */
  @Override
  public StagedOutput stage(boolean replace) throws IOException {
    Listing.Stat known = replace && role == Role.PINNED_FILE ? stat() : null;
    return new Upload(this, replace, known == null ? null : known.etag());
  }

  @Override
  public boolean replacesAtomically() {
    return true;
  }

  /** No reader sees an unfinished upload. A bucket's lifecycle rule removes them. */
  @Override
  public void removeLeftovers() {}

  @Override
  public InputFile inputFile() throws IOException {
    return new ObjectVersion(this, role == Role.PINNED_FILE ? version() : null);
  }

  @Override
  public InputStream newInputStream() throws IOException {
    return new Download(this, role == Role.PINNED_FILE ? version() : null, 0);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof S3Location same && bucket.equals(same.bucket) && key.equals(same.key);
  }

  @Override
  public int hashCode() {
    return 31 * bucket.hashCode() + key.hashCode();
  }

  @Override
  public String toString() {
    return PREFIX + bucket + "/" + key;
  }
}
