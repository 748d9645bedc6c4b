package dev.inlay.cli;

import dev.inlay.parquet.foreign.ForeignImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import java.util.ServiceLoader;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns an exception into one line and an exit code. */
public final class Failures {
  private Failures() {}

  /** What went wrong, in words for the user. */
  public static String message(Throwable failure) {
    Throwable cause = failure.getCause();
    if (cause != null
        && (failure instanceof UncheckedIOException
            || failure instanceof ExecutionException
            || failure instanceof CompletionException)) {
      return message(cause);
    }
    if (failure instanceof ParameterException wrong) {
      return usageMessage(wrong);
    }
    if (failure instanceof FileSystemException file && file.getReason() == null) {
      return file.getFile() + ": " + reason(file);
    }
    if (failure instanceof OutOfMemoryError) {
      return "out of memory; give Java a larger heap, as in INLAY_JAVA_OPTS=-Xmx8g";
    }
    String message = failure.getMessage();
    return message == null || failure instanceof Error
        ? failure.toString()
        : message + wrapHint(message);
  }

  /** For a message which names a file that is not Parquet, but could be wrapped. */
  private static String wrapHint(String message) {
    Matcher file =
        Pattern.compile("^(.*): not a Parquet file|, only others such as (.*)").matcher(message);
    if (file.find()) {
      for (ForeignImporter importer : ServiceLoader.load(ForeignImporter.class)) {
        if (importer.recognizes(Objects.requireNonNullElse(file.group(1), file.group(2)))) {
          return "; inlay wrap makes a table of a " + importer.name() + " file";
        }
      }
    }
    return "";
  }

  static int report(Throwable failure, Streams streams) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof StandardOutput.ClosedPipeException) {
        return Subcommand.SUCCESS;
      }
    }
    try {
      streams.flush();
    } catch (IOException unwritable) {
      failure.addSuppressed(unwritable);
    }
    streams.error(message(failure));
    if (System.getenv("INLAY_DEBUG") != null) {
      failure.printStackTrace(streams.err());
    }
    return failure instanceof ParameterException || failure instanceof UsageException
        ? Subcommand.USAGE
        : Subcommand.FAILURE;
  }

  private static String usageMessage(ParameterException wrong) {
    String hint = "";
    if (wrong instanceof UnmatchedArgumentException unmatched
        && !unmatched.getSuggestions().isEmpty()) {
      hint = "; did you mean " + unmatched.getSuggestions().get(0) + "?";
    }
    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
    return wrong.getMessage() + hint + " (see '" + command + " --help')";
  }

  private static String reason(FileSystemException failure) {
    if (failure instanceof NoSuchFileException) {
      return "no such file or folder";
    } else if (failure instanceof AccessDeniedException) {
      return "permission denied";
    } else if (failure instanceof FileAlreadyExistsException) {
      return "already exists";
    } else if (failure instanceof NotDirectoryException) {
      return "not a folder";
    }
    return failure.getClass().getSimpleName();
  }
}
