package dev.inlay.pages.sandbox.internal;

/** The functions of the decoder ABI. */
public enum Export {
  ABI_VERSION("inlay_abi_version", true, 0),
  OPEN("inlay_open", true, 1),
  DECODE("inlay_decode", true, 1),
  SELECT("inlay_select", false, 1),
  FILTER("inlay_filter", false, 1),
  DICTIONARY("inlay_dictionary", false, 1),
  CODES("inlay_codes", false, 1),
  SHAREABLE("inlay_shareable", false, 0);

  final String symbol;
  final boolean required;
  final int parameters;

  Export(String symbol, boolean required, int parameters) {
    this.symbol = symbol;
    this.required = required;
    this.parameters = parameters;
  }

  public boolean isRequired() {
    return required;
  }

  @Override
  public String toString() {
    return symbol;
  }
}
