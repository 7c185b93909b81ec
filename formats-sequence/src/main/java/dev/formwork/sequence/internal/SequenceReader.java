package dev.formwork.sequence.internal;

import com.google.common.math.LongMath;
import dev.formwork.core.BadRecordCounter;
import dev.formwork.core.internal.io.BadInputException;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.core.internal.io.StoredFile;
import dev.formwork.core.internal.read.BadRecordHandler;
import dev.formwork.core.internal.read.CurrentFile;
import dev.formwork.spi.BadRecordException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * Reads the records of one range of a SequenceFile as bytes.
 *
 * <p>As in stock, a range owns the records that follow each sync mark that starts in it, up to the
 * next one, and the header's end counts as such a mark. A damaged mark is no mark, so the range
 * that was reading when it met the damage is the only one to report it.
 */
public final class SequenceReader extends SequenceInput {
  private final BadRecordHandler policy;
  private final long start;
  private final long end;
  private @Nullable CurrentFile source;
  private boolean entered;
  private boolean ended;

  private SequenceReader(
      Configuration conf, StoredFile file, long start, long end, BadRecordHandler policy)
      throws IOException {
    super(conf, file, start == 0 ? end : USUAL_HEADER_BYTES);
    this.policy = policy;
    this.start = start;
    this.end = end;
  }

  /** Opens a task's range, under its policy for bad input. A MapFile's index has no records. */
  public static SequenceReader open(TaskAttemptContext context, FileSplit split)
      throws IOException {
    Configuration conf = context.getConfiguration();
    long end = LongMath.saturatedAdd(split.getStart(), split.getLength());
    BadRecordHandler policy = new BadRecordHandler(context, split);
    boolean isIndex = MapFileIndexes.isIndex(conf, split.getPath());
    long start = split.getStart();
    StoredFile file = StoredFile.open(conf, split);
    file.countIn(context);
    SequenceReader reader = new SequenceReader(conf, file, start, isIndex ? start : end, policy);
    reader.readHeader();
    reader.source = CurrentFile.open(split.getPath());
    return reader;
  }

  /** Every range fails, but only the first reports a file that is skipped. */
  @Override
  void rejectHeader(BadRecordException bad) throws IOException {
    if (!leavesUnfinished(bad) && (!policy.skips || (start == 0 && end > 0))) {
      policy.badSpan(new BadInputException(bad, path(), 0, policy.skips ? fileLength() : 0));
    }
  }

  /** Moves to the next record. Returns false at the end of the range. */
  public boolean next() throws IOException {
    return advance(false);
  }

  /** Like {@link #next}, for a caller that decodes each record and so checks its lengths. */
  boolean nextToDecode() throws IOException {
    return advance(true);
  }

  private boolean advance(boolean decoded) throws IOException {
    while (!ended && (entered || enterRange())) {
      Framer records = framer();
      entered = true;
      try {
        if (!records.nextKey(end)) {
          break;
        }
        records.checkEnd(decoded);
        records.loadValue();
        return true;
      } catch (BadRecordException e) {
        if (leavesUnfinished(e)) {
          break;
        }
        reject(e);
      }
    }
    if (!ended) {
      policy.finish();
    }
    ended = true;
    return false;
  }

  /** Moves to the range's first record. Returns false if it has none. */
  private boolean enterRange() throws IOException {
    if (header().isEmpty() || end <= Math.max(start, bodyOffset())) {
      return false;
    }
    if (start > bodyOffset()) {
      in.seek(start, end);
      return in.find(mark(), end);
    }
    if (start > 0) {
      in.seek(bodyOffset(), end);
    }
    return true;
  }

  /** The current record's serialised value, decompressed, until the reader moves. */
  public Slice value() {
    return current().value;
  }

  /** The share of the range that is done, from 0 to 1. It moves with each record of a block. */
  public float progress() {
    if (ended || !entered) {
      return ended ? 1 : 0;
    }
    double done = in.offset() - start + current().bytesDoneInUnit();
    return (float) Math.min(1, done / (end - start));
  }

  /** Fails at the current record or block, or skips what is lost with it. */
  void reject(BadRecordException bad) throws IOException {
    if (bad.getCause() instanceof OutOfMemoryError) {
      throw damage(bad);
    }
    if (policy.skips && bad.counter() == BadRecordCounter.DAMAGED_SPAN) {
      current().resync();
    }
    long lost = in.offset() + current().unitBytes - offset();
    policy.badSpan(new BadInputException(bad, path(), offset(), lost));
  }

  /** Leaves out the last record of a file that is being written, if that is all that is wrong. */
  private boolean leavesUnfinished(BadRecordException bad) throws IOException {
    if (!isUnfinished(bad)) {
      return false;
    }
    policy.unfinished();
    return true;
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(source, policy, super::close);
  }
}
