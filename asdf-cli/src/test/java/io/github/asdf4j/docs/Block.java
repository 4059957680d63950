package io.github.asdf4j.docs;

import java.util.List;

/** A block of code on a page. An indented one has the empty label. */
record Block(String place, String label, String text) {
  /** Its lines, with those that end in a backslash joined to the next. */
  List<String> commands() {
    return text.replace("\\\n", "").lines().toList();
  }
}
