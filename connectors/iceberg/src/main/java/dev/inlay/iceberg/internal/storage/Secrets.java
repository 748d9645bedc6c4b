package dev.inlay.iceberg.internal.storage;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns Iceberg's failures into ours, without what a catalog's file of properties says. */
public final class Secrets implements Serializable {
  public static final Secrets NONE = new Secrets(Map.of());

  private static final long serialVersionUID = 1;

  private static final Pattern SECRET_KEY =
      Pattern.compile("(?i).*(pass|secret|token|credential|key|header|sas|connection-string).*");
  private static final Pattern HARMLESS_KEY = Pattern.compile("type|name|warehouse|.*-impl");

  private static final Pattern PARAMETER = Pattern.compile("[?&;]([\\w.-]+)=([^&;]+)");

  /** As in "//user:password@host" and "user/password@host". It may lack its escapes. */
  private static final Pattern PASSWORD =
      Pattern.compile("//[^:/@]*:(?!\\d+[/?;])(.+)@|[:/]([^:/@]+)@");

  /** A driver cuts a URI at these, and may repeat any piece. */
  private static final Pattern DELIMITER = Pattern.compile("[:/@?#,;&]");

  /** A shorter value of another key, such as "true" or "5", would hide innocent words. */
  private static final int SHORTEST = 8;

  private static final int SHORTEST_IN_A_WORD = 4;
  private static final int MOST_CAUSES = 6;

  /** The key that each text to hide belongs to. */
  private final Map<String, String> hidden;

  /** Something that Iceberg does. */
  public interface Work<T> {
    T run() throws IOException;
  }

  private Secrets(Map<String, String> hidden) {
    this.hidden = hidden;
  }

  public static Secrets in(Map<String, String> properties) {
    var hidden = new HashMap<String, String>();
    properties.forEach(
        (key, value) -> {
          if (!HARMLESS_KEY.matcher(key).matches() && isWorthHiding(key, value)) {
            hidden.put(value, key);
          }
          if (SECRET_KEY.matcher(key).matches()) {
            // As in "client:secret" and "Bearer token".
            hidden.put(value.replaceFirst("^[^: ]*[: ]", ""), key);
          }
          for (Matcher part = PARAMETER.matcher(value); part.find(); ) {
            if (isWorthHiding(part.group(1), part.group(2))) {
              hidden.put(part.group(2), key);
            }
          }
          for (Matcher part = PASSWORD.matcher(value); part.find(); ) {
            DELIMITER
                .splitAsStream(part.group(part.group(1) == null ? 2 : 1))
                .forEach(piece -> hidden.put(piece, key));
          }
        });
    hidden.keySet().removeAll(List.of("", "true", "false"));
    return new Secrets(hidden);
  }

  private static boolean isWorthHiding(String key, String value) {
    return value.length() >= SHORTEST || SECRET_KEY.matcher(key).matches();
  }

  /** Runs work. {@code about} leads the message of a failure that is not already one of ours. */
  public <T> T call(String about, Work<T> work) throws IOException {
    try {
      return work.run();
    } catch (RuntimeException | LinkageError failure) {
      var ours = new IOException(about + ": " + describe(failure));
      // A cause would show in a stack trace, with all that it says.
      if (hidden.isEmpty()) {
        ours.initCause(failure);
      } else {
        ours.setStackTrace(failure.getStackTrace());
      }
      throw ours;
    }
  }

  /** The messages of a failure and of its causes, on one line. */
  public String describe(Throwable failure) {
    List<String> parts = new ArrayList<>();
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < MOST_CAUSES; depth++, cause = cause.getCause()) {
      String said = said(cause);
      if (parts.stream().noneMatch(part -> part.contains(said))) {
        parts.add(said);
      }
    }
    parts.removeIf(String::isEmpty);
    String text = String.join(": ", parts);
    for (String secret :
        hidden.keySet().stream().sorted(Comparator.comparing(String::length).reversed()).toList()) {
      // A short one would be found inside other words, and could be guessed from them.
      String edge = secret.length() < SHORTEST_IN_A_WORD ? "(?<!\\p{Alnum})%s(?!\\p{Alnum})" : "%s";
      text =
          text.replaceAll(
              edge.formatted(Pattern.quote(secret)),
              Matcher.quoteReplacement("<" + hidden.get(secret) + ">"));
    }
    return text.replaceAll("\\s*\\n\\s*", " ");
  }

  private static String said(Throwable failure) {
    String message = failure.getMessage();
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file";
    } else if (failure instanceof NoClassDefFoundError
        || failure instanceof ClassNotFoundException) {
      return "the class path lacks " + String.valueOf(message).replace('/', '.');
    } else if (failure instanceof UncheckedIOException
        && String.valueOf(failure.getCause()).equals(message)) {
      return "";
    }
    return message == null ? failure.toString() : message;
  }
}
