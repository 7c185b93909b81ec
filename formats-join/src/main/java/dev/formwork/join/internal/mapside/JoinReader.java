package dev.formwork.join.internal.mapside;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import java.io.IOException;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Gives a mapper the keys and values of an expression. */
@SuppressWarnings("unchecked") // As with any input format, the mapper vouches for K and V.
public final class JoinReader<K, V> extends RecordReader<K, V> {
  /**
   * Progress is cached: a task asks for it at every record, and working it out visits every source.
   */
  private static final int RECORDS_PER_ESTIMATE = 64;

  private final Closer sources = Closer.create();
  private @Nullable Operand root;
  private @Nullable JoinOrder order;

  /** A copy, which the mapper may change. */
  private @Nullable WritableComparable<?> key;

  private long length;
  private long records;
  private float progress;

  @Override
  public void initialize(InputSplit split, TaskAttemptContext task)
      throws IOException, InterruptedException {
    length = Math.max(1, split.getLength());
    order = new JoinOrder(task.getConfiguration());
    root = ExpressionParser.parse(task.getConfiguration()).open(split, task, order, sources);
  }

  @Override
  public boolean nextKeyValue() throws IOException, InterruptedException {
    Operand join = requireNonNull(root, "initialize was not called");
    boolean newKey = records == 0;
    if (!newKey && join.key() != null && !join.nextValue()) {
      join.nextKey();
      newKey = true;
    }
    WritableComparable<?> current = join.key();
    if (current == null) {
      progress = 1;
      return false;
    }
    if (newKey) {
      join.firstValue(false);
    }
    key = requireNonNull(order).copy(current, key);
    if (++records % RECORDS_PER_ESTIMATE == 0) {
      progress = (float) Math.min(1, join.bytesDone() / length);
    }
    return true;
  }

  @Override
  public @Nullable K getCurrentKey() {
    return (K) key;
  }

  @Override
  public @Nullable V getCurrentValue() {
    return root == null ? null : (V) root.value();
  }

  @Override
  public float getProgress() {
    return progress;
  }

  @Override
  public void close() throws IOException {
    sources.close();
  }
}
