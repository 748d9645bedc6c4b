package dev.inlay.benchmarks.readers;

import java.util.Optional;

/** Finds the Hardwood contender, which is compiled apart because it needs Java 21. */
public final class Hardwood {
  private Hardwood() {}

  public static Optional<FullScan> scan() throws ReflectiveOperationException {
    try {
      return Optional.of(
          Class.forName(Hardwood.class.getPackageName() + ".HardwoodScan")
              .asSubclass(FullScan.class)
              .getDeclaredConstructor()
              .newInstance());
    } catch (ClassNotFoundException e) {
      return Optional.empty();
    }
  }
}
