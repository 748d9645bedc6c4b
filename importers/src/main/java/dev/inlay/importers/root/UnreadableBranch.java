package dev.inlay.importers.root;

/** Why a sound branch cannot be a column. It matters only if the branch is chosen. */
final class UnreadableBranch extends Exception {
  private static final long serialVersionUID = 1;

  UnreadableBranch(String cause) {
    super(cause);
  }

  static UnreadableBranch holds(String typeName) {
    return new UnreadableBranch("unsupported type: " + typeName);
  }
}
