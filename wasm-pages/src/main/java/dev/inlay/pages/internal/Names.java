package dev.inlay.pages.internal;

/** The rule for names of decoders and encodings, which keeps them safe to print. */
public final class Names {
  private static final int MAX_LENGTH = 64;

  private Names() {}

  public static boolean isNameCharacter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-';
  }

  public static boolean isValid(String name) {
    boolean valid = !name.isEmpty() && name.length() <= MAX_LENGTH;
    for (int i = 0; valid && i < name.length(); i++) {
      valid = isNameCharacter(name.charAt(i));
    }
    return valid;
  }

  public static String require(String name) {
    if (!isValid(name)) {
      throw new IllegalArgumentException(
          "a name is 1 to " + MAX_LENGTH + " of a-z, 0-9 and '-'; found: " + name);
    }
    return name;
  }
}
