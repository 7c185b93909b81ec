package dev.formwork.core.internal.text;

import dev.formwork.core.internal.settings.Verbatim;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Delimiters and separators as people type them on a command line or in XML. */
public final class TypedText {
  private static final String CONTROL = "\\\\(?:[nrt]|0[0-7]{0,2}|x\\p{XDigit}{2}|u\\p{XDigit}{4})";
  private static final Pattern ANY_CONTROL = Pattern.compile(CONTROL);
  private static final Pattern ESCAPE = Pattern.compile(CONTROL + "|\\\\\\\\");

  private TypedText() {}

  /**
   * The value of {@code key}, in which {@code \r\n} means CR LF. In a value that has such an
   * escape, two backslashes mean one. In any other, each backslash is itself, as in stock.
   */
  public static String get(Configuration conf, String key, String fallback) {
    String typed = Verbatim.get(conf, key, fallback);
    return ANY_CONTROL.matcher(typed).find()
        ? ESCAPE.matcher(typed).replaceAll(TypedText::meaningOf)
        : typed;
  }

  /** Whether the separator under {@code key} is a tab, however it is typed, or is not set. */
  public static boolean isTab(Configuration conf, String key) {
    return get(conf, key, "\t").equals("\t");
  }

  private static String meaningOf(MatchResult escape) {
    String code = escape.group().substring(1);
    int letter = "nrt\\".indexOf(code);
    int character =
        letter >= 0
            ? "\n\r\t\\".charAt(letter)
            : code.startsWith("0")
                ? Integer.parseInt(code, 8)
                : Integer.parseInt(code.substring(1), 16);
    return Matcher.quoteReplacement(Character.toString(character));
  }
}
