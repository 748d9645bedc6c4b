package dev.inlay.cli;

import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.NOP_FallbackServiceProvider;

/** The SLF4J provider: Inlay's own warnings become one line each, and all other logging is off. */
public final class WarningLog extends NOP_FallbackServiceProvider implements ILoggerFactory {
  private static volatile @Nullable Streams destination;

  /** Names this provider, which spares SLF4J a search of every jar. */
  static void install() {
    System.setProperty("slf4j.provider", WarningLog.class.getName());
    System.setProperty("slf4j.internal.verbosity", "ERROR");
    // A configuring class that does nothing leaves Java's own logging without a handler.
    System.setProperty("java.util.logging.config.class", Object.class.getName());
  }

  static void sendTo(Streams streams) {
    destination = streams;
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    return this;
  }

  @Override
  public Logger getLogger(String name) {
    return name.startsWith("dev.inlay.") ? new Warnings() : NOPLogger.NOP_LOGGER;
  }

  private static final class Warnings extends LegacyAbstractLogger {
    private static final long serialVersionUID = 1;

    @Override
    protected void handleNormalizedLoggingCall(
        Level level,
        @Nullable Marker marker,
        String pattern,
        Object @Nullable [] arguments,
        @Nullable Throwable cause) {
      Streams streams = destination;
      if (streams != null) {
        streams.warn(MessageFormatter.basicArrayFormat(pattern, arguments));
      }
    }

    @Override
    protected @Nullable String getFullyQualifiedCallerName() {
      return null;
    }

    @Override
    public boolean isTraceEnabled() {
      return false;
    }

    @Override
    public boolean isDebugEnabled() {
      return false;
    }

    @Override
    public boolean isInfoEnabled() {
      return false;
    }

    @Override
    public boolean isWarnEnabled() {
      return true;
    }

    @Override
    public boolean isErrorEnabled() {
      return true;
    }
  }
}
