package dev.formwork.mapred;

import dev.formwork.core.ReadsAnySplit;
import dev.formwork.spi.RecordFormat;
import java.io.IOException;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;

/**
 * Reads files in any {@link RecordFormat}, as {@link dev.formwork.core.RecordInputFormat} does.
 * Either name the format with that class's {@code setFormat}, or pass it to the constructor in a
 * subclass, which gives Hive and Streaming a class to name.
 *
 * @param <K> the type of the keys
 * @param <V> the type of the values
 */
public class RecordInputFormat<K, V> extends FormworkFileInputFormat<K, V> {
  private final dev.formwork.core.RecordInputFormat<K, V> input;

  /** Reads the format that the job names. */
  public RecordInputFormat() {
    this(new dev.formwork.core.RecordInputFormat<K, V>());
  }

  /** Reads {@code format}, whatever the job names. */
  protected RecordInputFormat(RecordFormat<K, V> format) {
    this(new dev.formwork.core.RecordInputFormat<K, V>(format) {});
  }

  RecordInputFormat(dev.formwork.core.RecordInputFormat<K, V> input) {
    super(input);
    this.input = input;
  }

  @Override
  @ReadsAnySplit
  public RecordReader<K, V> getRecordReader(InputSplit split, JobConf job, Reporter reporter)
      throws IOException {

    return OffsetReader.open(input.recordFormat(job), split, job, reporter);
  }
}
