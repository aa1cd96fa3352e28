package io.github.dataflowintent.engine.plan;

import io.github.dataflowintent.engine.model.Text;

/** Keeps users' text as text in a page. */
final class Html {
  private Html() {}

  static String escape(String text) {
    return Text.visible(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  static String element(String tag, String text) {
    return "<" + tag + ">" + escape(text) + "</" + tag + ">";
  }
}
