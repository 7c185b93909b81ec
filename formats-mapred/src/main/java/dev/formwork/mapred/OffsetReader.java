package dev.formwork.mapred;

import dev.formwork.core.internal.archive.Archive;
import dev.formwork.core.internal.io.Failures;
import dev.formwork.spi.RecordFormat;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.jspecify.annotations.Nullable;

/**
 * A reader whose position is the next record's offset, which Hive asks before each record and shows
 * as {@code BLOCK__OFFSET__INSIDE__FILE}. It finds each record a step ahead of its caller, so that
 * {@link #getPos} has nothing to do: Tez calls that from another thread.
 */
final class OffsetReader<K, V> extends FormatReader<K, V> {
  private final AtomicLong position = new AtomicLong();
  private boolean hasNext;

  /** What went wrong in looking ahead. The caller gets it in the place of that record. */
  private @Nullable Exception failure;

  private OffsetReader(RecordFormat<K, V> format, FileSplit split, JobConf job, Reporter reporter)
      throws IOException {
    super(format, split, job, reporter);
    lookAhead();
  }

  /**
   * Opens {@code split}. The position is only an estimate in an archive, or if keys are no offsets.
   */
  static <K, V> RecordReader<K, V> open(
      RecordFormat<K, V> format, InputSplit split, JobConf job, Reporter reporter)
      throws IOException {
    FileSplit range = (FileSplit) split;
    // Looking ahead would name an archive's next member in mapreduce.map.input.file too early.
    return Archive.isArchive(range.getPath()) || !(format.newKey() instanceof LongWritable)
        ? new FormatReader<>(format, range, job, reporter)
        : new OffsetReader<>(format, range, job, reporter);
  }

  @Override
  public boolean next(K key, V value) throws IOException {
    while (hasNext) {
      boolean found = records.decode(key, value);
      lookAhead();
      if (found) {
        return true;
      }
    }
    Failures.rethrow(failure);
    return false;
  }

  private void lookAhead() {
    try {
      long offset = records.advance();
      hasNext = offset >= 0;
      position.setOpaque(hasNext ? offset : Math.max(position.getPlain(), super.getPos()));
    } catch (IOException | RuntimeException e) {
      hasNext = false;
      failure = e;
    }
  }

  @Override
  public long getPos() {
    return position.getOpaque();
  }
}
