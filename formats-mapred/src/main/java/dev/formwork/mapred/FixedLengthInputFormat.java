package dev.formwork.mapred;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;

/** Reads records of one length, as {@link dev.formwork.text.FixedLengthInputFormat} does. */
public class FixedLengthInputFormat extends RecordInputFormat<LongWritable, BytesWritable> {
  /** The key of the record length, which must be set. */
  public static final String FIXED_RECORD_LENGTH =
      dev.formwork.text.FixedLengthInputFormat.FIXED_RECORD_LENGTH;

  /** Creates the format. */
  public FixedLengthInputFormat() {
    super(new dev.formwork.text.FixedLengthInputFormat());
  }

  /** Sets the length of the records. */
  public static void setRecordLength(Configuration conf, int recordLength) {
    dev.formwork.text.FixedLengthInputFormat.setRecordLength(conf, recordLength);
  }

  /** The length of the records, or 0 if it is not set. */
  public static int getRecordLength(Configuration conf) {
    return dev.formwork.text.FixedLengthInputFormat.getRecordLength(conf);
  }
}
