package io.github.asdf4j;

/**
 * A setting that gets round a failure. A program with switches of its own can word it for its
 * users, through {@link AsdfException#reworded}.
 */
public enum Remedy {
  /** Read without checking. See {@link ReadOptions#withVerify}. */
  SKIP_CHECKS("withVerify(false) skips the checksum"),
  /** Read an Abacus catalogue without its cleaning files. */
  SKIP_CLEANING("withCleaning(false) reads the halos without cleaning"),
  /** Allow the folder of a file that another refers to. */
  ALLOW_FOLDER("allow its folder to read it"),
  /** Write an output although a value changes. */
  ACCEPT_LOSS("withAcceptLoss(true) writes it so"),
  /** Leave out a column that cannot be read. */
  CHOOSE_COLUMNS("select the other columns"),
  /** Say which of a file's tables or images is meant. */
  CHOOSE_POINTER("give the pointer of one"),
  /** Say which product of an AbacusAurora file is meant. */
  CHOOSE_PRODUCT("choose one with withProduct(key)");

  private final String advice;

  Remedy(String advice) {
    this.advice = advice;
  }

  /** The words for a Java program, with which a message ends. */
  String advice() {
    return advice;
  }
}
