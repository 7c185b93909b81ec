package dev.formwork.mapred;

import dev.formwork.core.internal.combine.ReaderFactory;
import dev.formwork.core.internal.concurrent.Threads;
import dev.formwork.core.internal.io.Texts;
import dev.formwork.mapred.internal.MapredCombinedSplit;
import dev.formwork.mapred.internal.RangeSplit;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.InputSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.RecordReader;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapred.lib.CombineFileSplit;

/**
 * A reader of the older API that gets its records from one of the newer API, and copies each into
 * the objects that the caller passes.
 */
class SplitReader<K, V> implements RecordReader<K, V> {
  final org.apache.hadoop.mapreduce.RecordReader<K, V> reader;
  private final Supplier<K> keys;
  private final Supplier<V> values;
  private final long start;
  private final long length;

  SplitReader(
      ReaderFactory<K, V> readers,
      InputSplit split,
      JobConf job,
      Reporter reporter,
      Supplier<K> keys,
      Supplier<V> values)
      throws IOException {
    this.keys = keys;
    this.values = values;
    start = split instanceof FileSplit ? ((FileSplit) split).getStart() : 0;
    length = split.getLength();
    reporter.setStatus(split.toString());
    reader = Threads.call(() -> readers.open(convert(split), Contexts.ofTask(job, reporter)));
  }

  private static org.apache.hadoop.mapreduce.InputSplit convert(InputSplit split) {
    if (split instanceof MapredCombinedSplit) {
      return ((MapredCombinedSplit) split).planned();
    }
    if (split instanceof CombineFileSplit) {
      return (CombineFileSplit) split;
    }
    return RangeSplit.unwrap((FileSplit) split);
  }

  @Override
  public final boolean next(K key, V value) throws IOException {
    try {
      return readInto(key, value);
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    }
  }

  boolean readInto(K key, V value) throws IOException, InterruptedException {
    if (!reader.nextKeyValue()) {
      return false;
    }
    copy(reader.getCurrentKey(), key);
    copy(reader.getCurrentValue(), value);
    return true;
  }

  private static void copy(Object from, Object into) {
    if (from instanceof Text) {
      Texts.set((Text) into, ((Text) from).getBytes(), 0, ((Text) from).getLength());
    } else if (from instanceof LongWritable) {
      ((LongWritable) into).set(((LongWritable) from).get());
    } else {
      ((BytesWritable) into).set((BytesWritable) from);
    }
  }

  @Override
  public final K createKey() {
    return keys.get();
  }

  @Override
  public final V createValue() {
    return values.get();
  }

  @Override
  public final float getProgress() throws IOException {
    try {
      // Another thread may ask, and see counts of two different moments.
      return Math.max(0, Math.min(1, reader.getProgress()));
    } catch (InterruptedException e) {
      throw Threads.interrupted(e);
    }
  }

  /** How far reading has come: in the file, or in all the bytes of a combined split. */
  @Override
  public long getPos() throws IOException {
    return start + Math.round((double) getProgress() * length);
  }

  @Override
  public final void close() throws IOException {
    reader.close();
  }
}
