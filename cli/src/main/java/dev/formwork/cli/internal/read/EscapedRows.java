package dev.formwork.cli.internal.read;

import dev.formwork.core.internal.read.ForwardingReader;
import dev.formwork.core.internal.text.ByteSearch;
import dev.formwork.core.internal.text.TypedText;
import dev.formwork.text.EscapedFields;
import dev.formwork.text.KeyValueTextInputFormat;
import dev.formwork.text.internal.Escapes;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordReader;

/**
 * Escaped text with tabs between its fields, as {@code import} writes it. Unescaping such a line as
 * a whole would merge its fields and turn NULL into text, so the command reads it with its escapes.
 */
public final class EscapedRows {
  private static final Text NULL = new Text("\\N");

  private EscapedRows() {}

  /** Whether text input has escapes, and the usual separator and line ends. */
  public static boolean areRead(Configuration conf) {
    return Escapes.IN_INPUT.get(conf)
        && Formats.readsLines(conf)
        && conf.get("textinputformat.record.delimiter") == null
        && TypedText.isTab(conf, KeyValueTextInputFormat.SEPARATOR);
  }

  /** Makes whole lines pass from text input to text output with no change. */
  public static void keepAsTheyAre(Configuration conf) {
    Escapes.IN_INPUT.set(conf, false);
    Escapes.IN_OUTPUT.set(conf, false);
    Formats.readWholeLines(conf);
  }

  /**
   * Unescapes what {@code lines} reads from {@code file}, and refuses a row that this would change.
   */
  public static RecordReader<Object, Object> unescaping(
      RecordReader<Object, Object> lines, Path file) {
    EscapedFields escapes = new EscapedFields();
    return new ForwardingReader<>(lines) {
      @Override
      public boolean nextKeyValue() throws IOException, InterruptedException {
        if (!super.nextKeyValue()) {
          return false;
        }
        unescape(getCurrentKey());
        unescape(getCurrentValue());
        return true;
      }

      private void unescape(Object field) throws IOException {
        if (!(field instanceof Text)) {
          return;
        }
        Text text = (Text) field;
        if (text.equals(NULL)
            || ByteSearch.indexOf(text.getBytes(), 0, text.getLength(), (byte) '\t') >= 0) {
          throw new IOException(
              file
                  + ": a row has more fields than a record, or a NULL, which unescaping would lose. Add --keys for two fields, or leave out --escape to keep each line as it is.");
        }
        escapes.unescape(text, text);
      }
    };
  }
}
