package dev.inlay.adbc;

import org.apache.arrow.adbc.core.AdbcDriver;
import org.apache.arrow.adbc.drivermanager.AdbcDriverFactory;
import org.apache.arrow.memory.BufferAllocator;

/** The driver manager finds the driver under this class's name. */
public final class InlayDriverFactory implements AdbcDriverFactory {
  @Override
  public AdbcDriver getDriver(BufferAllocator allocator) {
    return new InlayDriver(allocator);
  }
}
