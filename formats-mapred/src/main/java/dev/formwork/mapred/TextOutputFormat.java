package dev.formwork.mapred;

import dev.formwork.core.internal.write.WriteFailure;
import dev.formwork.spi.RecordBuffer;
import dev.formwork.text.internal.LineEncoder;
import java.io.DataOutputStream;
import java.io.IOException;
import org.apache.hadoop.mapred.RecordWriter;
import org.apache.hadoop.mapred.Reporter;

/**
 * Writes each record as a line, as {@link dev.formwork.text.TextOutputFormat} does.
 *
 * @param <K> the type of the keys
 * @param <V> the type of the values
 */
public class TextOutputFormat<K, V> extends LayoutOutputFormat<K, V> {
  /** Creates the format. */
  public TextOutputFormat() {
    super(new dev.formwork.text.TextOutputFormat<>());
  }

  /**
   * Writes lines of UTF-8 to a stream, for subclasses that open their own.
   *
   * @param <K> the type of the keys
   * @param <V> the type of the values
   */
  protected static class LineRecordWriter<K, V> implements RecordWriter<K, V> {
    /** The stream, which has had every line when {@link #write} returns. */
    protected DataOutputStream out;

    private final LineEncoder encoder;
    private final RecordBuffer line = new RecordBuffer(0);
    private final WriteFailure failure = new WriteFailure();

    /** Creates a writer with the given separator. */
    public LineRecordWriter(DataOutputStream out, String keyValueSeparator) {
      this.out = out;
      this.encoder = new LineEncoder(keyValueSeparator, false, () -> {});
    }

    /** Creates a writer that separates with a tab. */
    public LineRecordWriter(DataOutputStream out) {
      this(out, "\t");
    }

    @Override
    public synchronized void write(K key, V value) throws IOException {
      line.setSize(0);
      encoder.encode(key, value, line);
      try {
        line.drainTo(out);
      } catch (Throwable e) {
        failure.note(e);
        throw e;
      }
    }

    @Override
    public synchronized void close(Reporter reporter) throws IOException {
      out.close();
      failure.check();
    }
  }
}
