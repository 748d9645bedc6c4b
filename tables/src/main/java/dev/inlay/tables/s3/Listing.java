package dev.inlay.tables.s3;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * What S3 said was below one key at some moment: everything, or one level. A key has no slash at
 * either end, and that of a bucket's top is empty. Immutable.
 */
final class Listing {
  /** One object. */
  record Stat(long size, long modifiedMillis, String etag) {}

  private final String root;
  private final boolean deep;
  private final Map<String, Stat> objects = new HashMap<>();

  /** Each folder's key, with those of the folders directly in it. */
  private final Map<String, Set<String>> folders = new HashMap<>();

  private final Map<String, List<String>> objectsOfFolder = new HashMap<>();

  private Listing(String root, boolean deep) {
    this.root = root;
    this.deep = deep;
  }

  /** Of one object, with nothing below it. */
  static Listing ofObject(String key, Stat stat) {
    var listing = new Listing(key, true);
    listing.objects.put(key, stat);
    return listing;
  }

  static Listing below(S3Location folder, boolean deep) throws IOException {
    var listing = new Listing(folder.key(), deep);
    String token = null;
    do {
      ListObjectsV2Request request =
          request(folder).delimiter(deep ? null : "/").continuationToken(token).build();
      ListObjectsV2Response page = Requests.send(folder, s3 -> s3.listObjectsV2(request));
      for (S3Object object : page.contents()) {
        var stat = new Stat(object.size(), object.lastModified().toEpochMilli(), object.eTag());
        listing.add(folder, object.key(), stat);
      }
      for (CommonPrefix below : page.commonPrefixes()) {
        listing.add(folder, below.prefix(), null);
      }
      token = page.nextContinuationToken();
    } while (token != null);
    return listing;
  }

  /** Whether anything is below a key. */
  static boolean hasAny(S3Location folder) throws IOException {
    ListObjectsV2Request request = request(folder).maxKeys(1).build();
    return !Requests.send(folder, s3 -> s3.listObjectsV2(request)).contents().isEmpty();
  }

  /** A key may hold characters that XML cannot. The SDK decodes them again. */
  private static ListObjectsV2Request.Builder request(S3Location folder) {
    return ListObjectsV2Request.builder()
        .bucket(folder.bucket())
        .prefix(folder.key().isEmpty() ? "" : folder.key() + "/")
        .encodingType(EncodingType.URL);
  }

  /** A name that ends in a slash is a folder, or the empty object that some tools mark one with. */
  private void add(S3Location top, String name, @Nullable Stat stat) throws IOException {
    if (name.startsWith("/") || name.contains("//")) {
      throw new IOException(
          "%s%s/%s: a key with an empty folder name has no path"
              .formatted(S3Location.PREFIX, top.bucket(), name));
    }
    String folder = parent(name);
    if (stat != null && !name.endsWith("/")) {
      objects.put(name, stat);
      objectsOfFolder.computeIfAbsent(folder, unused -> new ArrayList<>()).add(name);
    }
    folders.computeIfAbsent(folder, unused -> new HashSet<>());
    for (; !folder.equals(root); folder = parent(folder)) {
      folders.computeIfAbsent(parent(folder), unused -> new HashSet<>()).add(folder);
    }
  }

  static String parent(String key) {
    return key.substring(0, Math.max(0, key.lastIndexOf('/')));
  }

  private boolean isBelow(String key) {
    return root.isEmpty() || key.startsWith(root + "/");
  }

  /** Whether it can tell what this key is. */
  boolean knows(String key) {
    return key.equals(root) || (isBelow(key) && (deep || parent(key).equals(root)));
  }

  boolean knowsChildren(String key) {
    return key.equals(root) || knowsAllBelow(key);
  }

  boolean knowsAllBelow(String key) {
    return deep && knows(key);
  }

  @Nullable Stat object(String key) {
    return objects.get(key);
  }

  boolean isFolder(String key) {
    return folders.containsKey(key);
  }

  List<String> objectsIn(String folder) {
    return objectsOfFolder.getOrDefault(folder, List.of());
  }

  Set<String> foldersIn(String folder) {
    return folders.getOrDefault(folder, Set.of());
  }
}
