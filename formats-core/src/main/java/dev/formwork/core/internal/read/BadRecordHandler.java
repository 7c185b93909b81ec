package dev.formwork.core.internal.read;

import dev.formwork.core.BadRecordCounter;
import dev.formwork.core.BadRecords;
import dev.formwork.core.internal.io.BadInputException;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.core.internal.io.DamagedSpanException;
import dev.formwork.core.internal.io.StoredFile;
import dev.formwork.core.internal.io.TaskCounters;
import dev.formwork.core.internal.settings.Settings;
import dev.formwork.spi.BadRecordException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies {@code formwork.input.bad-records} to the bad input of one range. */
public final class BadRecordHandler implements Closeable {
  /** How many bytes of a bad record or span the rejects keep. */
  public static final int KEPT_BYTES = 64 << 10;

  /** A task's context that wants to hear of all that its readers skip. */
  public interface Listener {
    void skipped(Path file, long offset, long length, BadRecordCounter reason) throws IOException;
  }

  private static final Logger LOG = LoggerFactory.getLogger(BadRecordHandler.class);

  private final TaskAttemptContext context;
  private final Path file;

  /** Whether bad input is skipped. If not, there is no need to find where a bad record ends. */
  public final boolean skips;

  private final boolean inArchive;
  private final @Nullable RejectsFile rejects;
  private boolean logged;

  /** Creates the handler for {@code split}. No file is created until something is skipped. */
  public BadRecordHandler(TaskAttemptContext context, FileSplit split) {
    this(context, split, false);
  }

  /** The same, for what may be a member of an archive, whose bytes cannot be fetched again. */
  public BadRecordHandler(TaskAttemptContext context, FileSplit split, boolean inArchive) {
    this.inArchive = inArchive;
    Configuration conf = context.getConfiguration();
    this.context = context;
    this.file = split.getPath();
    this.skips = Settings.BAD_RECORDS.get(conf) == BadRecords.SKIP;
    this.rejects =
        Settings.REJECTS_DIR.get(conf).map(dir -> new RejectsFile(conf, dir, split)).orElse(null);
  }

  /**
   * Fails on, or skips, the record of {@code length} that starts with {@code bytes}. The rejects
   * keep a {@code note} that is not empty as a sixth field.
   */
  public void badRecord(
      BadRecordException found, long offset, long length, byte[] bytes, String note)
      throws IOException {
    failOrLog(new BadInputException(found, file, offset, length));
    skip(found.counter(), offset, length, bytes, note);
  }

  /** Throws {@code damage}, or skips it. Of the ranges that meet it, only its owner counts it. */
  public void damage(DamagedSpanException damage, boolean owned) throws IOException {
    if (owned || !skips) {
      badSpan(damage);
    }
  }

  /** Notes that the file's last record is left out, because its writer is still at work on it. */
  public void unfinished() {
    TaskCounters.increment(context, BadRecordCounter.UNFINISHED_FILE);
    LOG.warn("{} is still being written. Its unfinished last record is left out.", file);
  }

  /** Throws {@code bad}, or skips the span of stored bytes that it names. */
  public void badSpan(BadInputException bad) throws IOException {
    failOrLog(bad);
    byte[] kept = rejects != null && !inArchive ? firstBytesOf(bad) : new byte[0];
    skip(bad.reason, bad.offset, bad.length, kept, "");
  }

  /** Skips a line that is over Hadoop's limit, whatever the policy. */
  public void dropLine(long offset, long length, byte[] bytes) throws IOException {
    skip(BadRecordCounter.LINE_OVER_MAX_LENGTH, offset, length, bytes, "");
  }

  private void skip(BadRecordCounter reason, long offset, long length, byte[] bytes, String note)
      throws IOException {
    TaskCounters.increment(context, reason);
    // A mapper that gets no records for long enough is taken for dead.
    context.progress();
    if (context instanceof Listener) {
      ((Listener) context).skipped(file, offset, length, reason);
    }
    if (rejects != null) {
      rejects.add(
          reason, offset, length, Arrays.copyOf(bytes, Math.min(bytes.length, KEPT_BYTES)), note);
    }
  }

  /** Publishes the rejects. Call it when the range has been read to its end. */
  public void finish() throws IOException {
    if (rejects != null) {
      rejects.publish();
    }
  }

  /** Discards the rejects of a range that was not read to its end. */
  @Override
  public void close() throws IOException {
    Cleanup.closeAll(rejects);
  }

  private void failOrLog(BadInputException bad) throws BadInputException {
    if (!skips) {
      throw bad;
    }
    if (!logged) {
      logged = true;
      String offerToSkip = ", or set " + Settings.BAD_RECORDS + "=skip";
      LOG.warn(
          "Skipping bad input, first: {}",
          String.valueOf(bad.getMessage()).replace(offerToSkip, ""));
    }
  }

  private byte[] firstBytesOf(BadInputException span) throws IOException {
    int count = (int) Math.min(span.length, KEPT_BYTES);
    // A stream of its own, since the decoder relies on the position of the other.
    try (StoredFile stored =
        StoredFile.open(context.getConfiguration(), file, span.offset, span.offset + count)) {
      stored.seek(span.offset);
      return stored.readNBytes(count);
    }
  }
}
