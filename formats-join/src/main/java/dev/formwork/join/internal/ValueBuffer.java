package dev.formwork.join.internal;

import static java.util.Objects.requireNonNull;

import dev.formwork.core.internal.io.SpoolFile;
import dev.formwork.core.internal.io.SpoolFile.Extent;
import dev.formwork.core.internal.settings.Setting;
import dev.formwork.join.JoinSettings;
import dev.formwork.spi.RecordBuffer;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * One key's values, serialised, to be read any number of times. When the memory for them is full,
 * it goes to the task's local disk as one block.
 */
public final class ValueBuffer implements Closeable {
  /** How much is held in memory. */
  public static final Setting<Long> BUFFER_BYTES =
      Setting.size(JoinSettings.BUFFER_BYTES, 4L << 20, 1L << 30, "a size from 1 to 1g");

  private final TaskAttemptContext task;
  private final long blockBytes;
  private final List<Extent> spilled = new ArrayList<>();
  private final RecordBuffer newest = new RecordBuffer(256);
  private final RecordBuffer fetched = new RecordBuffer(0);
  private final DataOutputStream out = new DataOutputStream(newest);
  private final DataInputBuffer in = new DataInputBuffer();
  private @Nullable SpoolFile file;
  private long count;
  private long unread;
  private int nextBlock;

  /** The block of the value that was added or read last, and that value's bounds in it. */
  private RecordBuffer block = newest;

  private int start;
  private int end;

  /** An empty buffer, which takes no disk until it is full. */
  public ValueBuffer(TaskAttemptContext task) {
    this.task = task;
    this.blockBytes = BUFFER_BYTES.get(task.getConfiguration());
  }

  public boolean isEmpty() {
    return count == 0;
  }

  /** Adds a value. All are added before any is read with {@link #next}. */
  public void add(Writable value) throws IOException {
    if (newest.size() >= blockBytes) {
      spill();
    }
    start = newest.size();
    value.write(out);
    count++;
  }

  private void spill() throws IOException {
    if (file == null) {
      file = SpoolFile.create(task.getConfiguration(), "Make room there");
    }
    spilled.add(new Extent(file.length(), file.length() + newest.size(), checksum(newest)));
    file.append(newest.bytes(), newest.size());
    newest.setSize(0);
  }

  /** Goes to before the first value. */
  public void rewind() throws IOException {
    unread = count;
    nextBlock = 0;
    enterNextBlock();
  }

  /** Reads the next value, if there is one. */
  public boolean next(Writable into) throws IOException {
    if (unread == 0) {
      return false;
    }
    unread--;
    if (end == block.size() && nextBlock <= spilled.size()) {
      enterNextBlock();
    }
    start = end;
    readLatest(into);
    return true;
  }

  /** Reads the value that was added or read last. */
  public void readLatest(Writable into) throws IOException {
    in.reset(block.bytes(), start, block.size() - start);
    into.readFields(in);
    end = in.getPosition();
  }

  private void enterNextBlock() throws IOException {
    block = nextBlock < spilled.size() ? fetch(spilled.get(nextBlock)) : newest;
    nextBlock++;
    end = 0;
  }

  private RecordBuffer fetch(Extent stored) throws IOException {
    int length = (int) (stored.end - stored.start);
    SpoolFile source = requireNonNull(file);
    fetched.setSize(0);
    source.read(stored.start, fetched.reserve(length), 0, length);
    fetched.setSize(length);
    if (checksum(fetched) != stored.checksum) {
      throw source.damaged();
    }
    task.progress();
    return fetched;
  }

  private static long checksum(RecordBuffer bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes.bytes(), 0, bytes.size());
    return checksum.getValue();
  }

  /** Drops all values, and the file that held them. */
  public void clear() throws IOException {
    count = 0;
    newest.setSize(0);
    block = newest;
    if (file != null) {
      SpoolFile full = file;
      file = null;
      spilled.clear();
      full.close();
    }
  }

  @Override
  public void close() throws IOException {
    clear();
  }
}
