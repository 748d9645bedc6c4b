package dev.inlay.federation;

import dev.inlay.federation.internal.run.Participants;
import dev.inlay.federation.internal.site.LakeSite;
import dev.inlay.federation.internal.site.ServerAccess;
import dev.inlay.federation.internal.site.WideDecimals;
import dev.inlay.tables.files.LocalLocation;
import dev.inlay.tables.files.Location;
import java.io.IOException;
import java.io.StringReader;
import java.net.URLDecoder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * Folders and databases, by the names that queries give them. Immutable. No message of this class
 * holds a password, or anything that might be one.
 */
public final class Sources {
  public static final Sources NONE = new Sources(Map.of(), System.getenv());

  private static final Pattern KEY =
      Pattern.compile(
          "[a-z_]\\w*(\\.(user|password-env|read-only|wide-decimals|link\\.[a-z_]\\w*))?");

  /** DuckDB's own, and the name of Inlay in plans. */
  private static final Set<String> TAKEN =
      Set.of("main", "memory", "system", "temp", "information_schema", "pg_catalog", LakeSite.NAME);

  private final Map<String, String> settings;
  private final Map<String, String> environment;

  private Sources(Map<String, String> settings, Map<String, String> environment) {
    this.settings = settings;
    this.environment = environment;
  }

  /**
   * Adds a source, or a setting of one.
   *
   * @param key a source's name, or that followed by {@code .user}, {@code .password-env}, {@code
   *     .read-only}, {@code .wide-decimals} or {@code .link.OTHER}
   * @param value for a name, a folder's path or URI, or a JDBC URL of PostgreSQL or MariaDB
   * @throws IllegalArgumentException if the key is not one of these, or is set already
   */
  public Sources with(String key, String value) {
    String folded = key.toLowerCase(Locale.ROOT);
    if (!KEY.matcher(folded).matches()) {
      String shown = key.matches("\\w+\\.[\\w.-]*") ? key : "one of them";
      throw new IllegalArgumentException(
          "sources are set as NAME, NAME.user, NAME.password-env, NAME.read-only,"
              + " NAME.wide-decimals or NAME.link.OTHER, with names of letters, digits and _; "
              + (shown + " is not"));
    } else if (TAKEN.contains(folded)) {
      throw new IllegalArgumentException("a source cannot be named " + key);
    } else if (value.isBlank()) {
      // In a file, a line with nothing but a password would be such a key.
      throw new IllegalArgumentException("a setting of the sources has no value");
    }
    var all = new TreeMap<>(settings);
    if (all.put(folded, value) != null) {
      throw new IllegalArgumentException(key + " is set twice");
    }
    return new Sources(all, environment);
  }

  /**
   * Adds the settings of a properties file in UTF-8. A relative folder starts at the file's.
   *
   * @throws IllegalArgumentException as {@link #with} does
   */
  public Sources withFile(Path file) throws IOException {
    var properties = new Properties();
    if (Files.isDirectory(file)) {
      throw new IllegalArgumentException(file + " is a folder, not a file of sources");
    }
    try {
      properties.load(new StringReader(Files.readString(file).replaceFirst("^\ufeff", "")));
    } catch (CharacterCodingException | IllegalArgumentException malformed) {
      throw new IllegalArgumentException(
          file + " is not a properties file in UTF-8, with each backslash doubled", malformed);
    }
    Sources all = this;
    for (String key : properties.stringPropertyNames()) {
      String value = properties.getProperty(key).strip();
      boolean local = !key.contains(".") && !value.matches("|[A-Za-z][\\w+.-]+:.*");
      all = all.with(key, local ? file.toAbsolutePath().resolveSibling(value).toString() : value);
    }
    return all;
  }

  /** Takes passwords from these variables, and not from the process's. */
  public Sources withEnvironment(Map<String, String> variables) {
    return new Sources(settings, Map.copyOf(variables));
  }

  /** Checks the settings against each other. It connects to no database. */
  Participants.Offer offer() throws IOException {
    var folders = new HashMap<String, Location>();
    var servers = new HashMap<String, ServerAccess>();
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      String name = setting.getKey().split("\\.", 2)[0];
      String value = setting.getValue();
      if (!name.equals(setting.getKey())) {
        requireDatabase(name, setting.getKey());
      } else if (value.startsWith(ServerAccess.POSTGRESQL)
          || value.startsWith(ServerAccess.MARIADB)) {
        servers.put(name, server(name, value));
      } else if (value.matches("(?is)(jdbc|postgres(ql)?|mysql|mariadb):.*|.*password=.*")) {
        throw new IllegalArgumentException(
            "source %s: a database's URL starts with %s or %s"
                .formatted(name, ServerAccess.POSTGRESQL, ServerAccess.MARIADB));
      } else {
        folders.put(name, folder(value));
      }
    }
    return new Participants.Offer(folders, servers);
  }

  private void requireDatabase(String name, String key) {
    if (!settings.getOrDefault(name, "").startsWith("jdbc:")) {
      throw new IllegalArgumentException(key + " needs a database named " + name);
    }
  }

  private static Location folder(String path) throws IOException {
    Location folder = Location.of(path);
    if (!folder.isFolder()) {
      throw new NotDirectoryException(path);
    }
    return folder instanceof LocalLocation local
        ? new LocalLocation(local.path().toAbsolutePath())
        : folder;
  }

  private ServerAccess server(String name, String url) {
    var login = new HashMap<String, String>();
    String bare = withoutPasswords(name, url, login);
    String user = settings.get(name + ".user");
    if (user != null) {
      login.put("user", user);
    }
    String variable = settings.get(name + ".password-env");
    if (variable != null) {
      String password = environment.get(variable);
      if (password == null) {
        throw new IllegalArgumentException(name + ".password-env names a variable that is not set");
      }
      login.put("password", password);
    }
    String readOnly = settings.getOrDefault(name + ".read-only", "false");
    if (!readOnly.matches("true|false")) {
      throw new IllegalArgumentException(name + ".read-only is true or false");
    }
    var wide = new WideDecimals(name, settings.get(name + ".wide-decimals"));
    return new ServerAccess(name, bare, login, readOnly.equals("true"), wide, links(name, url));
  }

  private Map<String, String> links(String name, String url) {
    var links = new HashMap<String, String>();
    String prefix = name + ".link.";
    settings.forEach(
        (key, server) -> {
          if (key.startsWith(prefix)) {
            requireDatabase(key.substring(prefix.length()), key);
            links.put(key.substring(prefix.length()), server);
          }
        });
    if (!links.isEmpty() && !url.startsWith(ServerAccess.POSTGRESQL)) {
      throw new IllegalArgumentException("source " + name + ": only PostgreSQL can have links");
    }
    return links;
  }

  /** Drivers quote a URL that they cannot read, so its passwords become properties. */
  private static String withoutPasswords(String name, String url, Map<String, String> login) {
    String[] parts = url.split("\\?", 2);
    if (parts[0].matches("(?is).*password=.*") || url.matches("(?s)[^=]*@.*")) {
      throw new IllegalArgumentException(
          "source %1$s: set %1$s.user and %1$s.password-env, or give both after ? in the URL"
              .formatted(name));
    }
    var kept = new StringJoiner("&", parts[0] + "?", "").setEmptyValue(parts[0]);
    for (String option : parts.length == 1 ? new String[0] : parts[1].split("&", -1)) {
      String[] pair = option.split("=", 2);
      if (pair.length == 2 && pair[0].matches("(?i)\\w*password\\d*")) {
        login.put(
            pair[0], url.startsWith(ServerAccess.POSTGRESQL) ? decoded(name, pair[1]) : pair[1]);
      } else if (option.matches("(?is).*password=.*")) {
        throw new IllegalArgumentException("source " + name + ": a URL's options are joined by &");
      } else {
        kept.add(option);
      }
    }
    return kept.toString();
  }

  private static String decoded(String name, String password) {
    try {
      return URLDecoder.decode(password, StandardCharsets.UTF_8);
    } catch (IllegalArgumentException quotingIt) {
      throw new IllegalArgumentException("source " + name + ": write a password's % as %25");
    }
  }
}
