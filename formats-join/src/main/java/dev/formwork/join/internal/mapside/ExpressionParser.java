package dev.formwork.join.internal.mapside;

import static dev.formwork.join.CompositeInputFormat.JOIN_EXPR;

import dev.formwork.join.CompositeInputFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapreduce.InputFormat;

/**
 * Parses stock's grammar.
 *
 * <pre>
 * expression = "tbl(" class "," quoted ")" | operation "(" expression {"," expression} [","] ")"
 * </pre>
 */
public final class ExpressionParser {
  /** How deep operations may nest. */
  public static final int MAX_DEPTH = 100;

  private static final String DEFINE = "mapreduce.join.define.";
  private static final int EXCERPT_CHARS = 30;
  private static final Pattern NAME = Pattern.compile("[\\p{javaJavaIdentifierPart}.]+");
  private static final Pattern OCTAL = Pattern.compile("[0-3][0-7]{0,2}|[4-7][0-7]?");

  /** The letters that, as in stock, stand for a control character after a backslash. */
  private static final String ESCAPE_LETTERS = "abfnrtv";

  private static final String ESCAPED_CONTROLS = "\007\b\f\n\r\t\013";

  private final Configuration conf;
  private final String text;
  private int at;

  private ExpressionParser(Configuration conf, String text) {
    this.conf = conf;
    this.text = text;
  }

  /** The expression in {@code conf}. A refusal names the position. */
  public static Expression parse(Configuration conf) throws InvalidJobConfException {
    String text = conf.get(JOIN_EXPR);
    if (text == null) {
      throw new InvalidJobConfException(
          JOIN_EXPR + " is not set. Set it to what CompositeInputFormat.compose returns.");
    }
    ExpressionParser parser = new ExpressionParser(conf, text);
    Expression expression = parser.expression(1);
    if (parser.skipSpace() < text.length()) {
      throw parser.error(parser.at, "expected the end");
    }
    return expression;
  }

  /**
   * {@code text} in quotes, as an expression holds it. An octal escape keeps the configuration from
   * expanding variables.
   */
  public static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("${", "\\044{") + '"';
  }

  private Expression expression(int depth) throws InvalidJobConfException {
    int start = skipSpace();
    if (depth > MAX_DEPTH) {
      throw error(start, "nested more than " + MAX_DEPTH + " deep. Join more sources at a level");
    }
    String name = name("inner, outer, override or tbl");
    if (conf.get(DEFINE + name) != null) {
      throw error(
          start,
          DEFINE
              + name
              + " defines an operation, which only stock's CompositeInputFormat can run. Use that,"
              + " or use outer and filter in the mapper");
    }
    if (name.equals("tbl")) {
      return table();
    }
    for (OperationExpression.Kind kind : OperationExpression.Kind.values()) {
      if (kind.name().toLowerCase(Locale.ROOT).equals(name)) {
        return new OperationExpression(kind, arguments(depth + 1));
      }
    }
    throw error(start, "expected inner, outer, override or tbl");
  }

  private List<Expression> arguments(int depth) throws InvalidJobConfException {
    expect('(');
    List<Expression> arguments = new ArrayList<>();
    do {
      arguments.add(expression(depth));
    } while (take(',') && !text.startsWith(")", skipSpace()));
    expect(')');
    return arguments;
  }

  private TableExpression table() throws InvalidJobConfException {
    expect('(');
    int start = skipSpace();
    Class<?> format = conf.getClassByNameOrNull(name("the name of an InputFormat"));
    if (format == null) {
      throw error(start, "the class is not in the job's jars");
    }
    if (!InputFormat.class.isAssignableFrom(format)) {
      throw error(start, "the class is not an " + InputFormat.class.getName());
    }
    if (CompositeInputFormat.class.isAssignableFrom(format)) {
      throw error(start, "a join cannot be its own source. Nest the operations");
    }
    expect(',');
    start = skipSpace();
    String paths = quoted();
    if (PathList.cut(paths).contains("")) {
      throw error(start, "a path is empty");
    }
    expect(')');
    return new TableExpression(format, paths);
  }

  private String name(String expected) throws InvalidJobConfException {
    Matcher name = NAME.matcher(text).region(at, text.length());
    if (!name.lookingAt()) {
      throw error(at, "expected " + expected);
    }
    at = name.end();
    return name.group();
  }

  private String quoted() throws InvalidJobConfException {
    int start = at;
    expect('"');
    StringBuilder content = new StringBuilder();
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == '"') {
        return content.toString();
      }
      content.append(c == '\\' && at < text.length() ? escaped() : c);
    }
    throw error(start, "the quote is not closed");
  }

  private char escaped() {
    Matcher octal = OCTAL.matcher(text).region(at, text.length());
    if (octal.lookingAt()) {
      at = octal.end();
      return (char) Integer.parseInt(octal.group(), 8);
    }
    char c = text.charAt(at++);
    int control = ESCAPE_LETTERS.indexOf(c);
    return control < 0 ? c : ESCAPED_CONTROLS.charAt(control);
  }

  private void expect(char c) throws InvalidJobConfException {
    if (!take(c)) {
      throw error(at, "expected '" + c + "'");
    }
  }

  private boolean take(char c) {
    boolean found = skipSpace() < text.length() && text.charAt(at) == c;
    if (found) {
      at++;
    }
    return found;
  }

  private int skipSpace() {
    while (at < text.length() && text.charAt(at) <= ' ') {
      at++;
    }
    return at;
  }

  private InvalidJobConfException error(int position, String problem) {
    String excerpt = text.substring(position, Math.min(text.length(), position + EXCERPT_CHARS));
    return new InvalidJobConfException(
        String.format(
            "%s, character %d (%s): %s.",
            JOIN_EXPR, position + 1, excerpt.isEmpty() ? "the end" : "at " + excerpt, problem));
  }
}
