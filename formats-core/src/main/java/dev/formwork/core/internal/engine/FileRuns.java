package dev.formwork.core.internal.engine;

import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.core.internal.io.DamagedSpanException;
import dev.formwork.core.internal.read.BadRecordHandler;
import dev.formwork.core.internal.read.InputRange;
import dev.formwork.spi.BadRecordException;
import dev.formwork.spi.Decoder;
import dev.formwork.spi.RecordFormat;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The sound records of one range of one file, a run at a time. It takes over closing the range. */
final class FileRuns<K, V> implements Closeable {
  private final RecordFormat<K, V> format;
  private final ReadOptions options;
  private final InputRange range;
  private final BadRecordHandler badRecords;
  private final @Nullable CountedSplit counted;

  private Decoder<K, V> decoder = (bytes, from, to, offset, key, value) -> false;
  private @Nullable FrameReader frames;
  private @Nullable SoundRecords sound;
  private boolean begun;
  private boolean inLines;

  /** The next frame of the batch that is in no run yet, and its offset in the file. */
  private int nextFrame;

  private long runEnd;

  /** Of a counted split: the records ahead that are an earlier split's, and those that are its. */
  private long recordsOfOthers;

  private long recordsLeft = Long.MAX_VALUE;

  FileRuns(
      RecordFormat<K, V> format,
      ReadOptions options,
      InputRange range,
      BadRecordHandler badRecords,
      @Nullable CountedSplit counted) {
    this.format = format;
    this.options = options;
    this.range = range;
    this.badRecords = badRecords;
    this.counted = counted;
    range.rejectTo(badRecords);
    if (counted != null) {
      recordsOfOthers = counted.recordsBefore;
      recordsLeft = counted.recordCount;
    }
  }

  /** Fills {@code run}, perhaps with nothing. After the last it returns false, once. */
  boolean next(Run run) throws IOException {
    if (!begun) {
      begin();
    }
    if (frames != null && sound != null && fill(run, frames, sound)) {
      return true;
    }
    if (frames != null && frames.isUnfinished()) {
      badRecords.unfinished();
    }
    badRecords.finish();
    return false;
  }

  private boolean fill(Run run, FrameReader frames, SoundRecords sound) throws IOException {
    FrameBatch batch = frames.batch;
    if (inLines) {
      inLines = false;
      recordsLeft = run.linesLeft();
      runEnd = run.nextOffset();
      frames.skipTo(run.endLines());
    } else if (nextFrame > 0 && nextFrame == batch.size() && recordsOfOthers == 0) {
      inLines = sound.takeLines(recordsLeft, run);
    }
    if (inLines || recordsLeft == 0 || !hasFrame(frames)) {
      return inLines;
    }
    int available = batch.size() - nextFrame;
    if (recordsOfOthers > 0) {
      int passed = (int) Math.min(recordsOfOthers, available);
      recordsOfOthers -= passed;
      nextFrame += passed;
    } else {
      int taken = sound.take(nextFrame, nextFrame + (int) Math.min(recordsLeft, available), run);
      nextFrame += taken;
      recordsLeft -= taken;
      runEnd = frames.offsetOf(batch.startOf(nextFrame));
    }
    return true;
  }

  private boolean hasFrame(FrameReader frames) throws IOException {
    while (nextFrame == frames.batch.size()) {
      nextFrame = 0;
      if (!frames.next()) {
        DamagedSpanException damage = frames.passDamage();
        if (damage == null) {
          return false;
        }
        badRecords.damage(damage, frames.owns(damage) && recordsOfOthers == 0);
      }
    }
    return true;
  }

  private void begin() throws IOException {
    begun = true;
    long start = counted == null ? range.start : counted.origin;
    // A counted split may have to look at the byte after its last terminator.
    long end = counted == null ? range.end : range.end + 1;
    // An empty range owns nothing, unless its file is empty too: that may be a record.
    if (start == end && (start > 0 || options.isText() || range.file.length() > 0)) {
      return;
    }
    try {
      OpenFile file = new OpenFile(range, format, options, start, end);
      decoder = file.readHead(format);
      frames =
          counted != null && start > 0 && !range.isCompressed()
              ? file.framesFrom(start, end)
              : file.framesOf(start, end, counted == null);
      sound = frames == null ? null : new SoundRecords(file, frames, badRecords);
    } catch (DamagedSpanException wrongType) {
      badRecords.damage(wrongType, wrongType.isOwned);
    }
  }

  Decoder<K, V> decoder() {
    return decoder;
  }

  /** Fails on, or skips, the current record of {@code run}, which the decoder has refused. */
  void reject(BadRecordException reason, Run run) throws IOException {
    int length = run.end - run.start;
    byte[] kept =
        Arrays.copyOfRange(
            run.bytes, run.start, run.start + Math.min(length, BadRecordHandler.KEPT_BYTES));
    badRecords.badRecord(reason, run.baseOffset + run.start, length, kept, "");
  }

  /** The share that is read, with {@code run} as the current one. */
  float progress(Run run) {
    FrameReader reader = frames;
    if (reader == null) {
      return 0;
    }
    if (counted != null && (range.isCompressed() || counted.member >= 0)) {
      return 1
          - (float) (inLines ? run.linesLeft() : recordsLeft + run.listedLeft())
              / counted.recordCount;
    }
    long next = run.nextOffset();
    return reader.progressAt(Math.max(0, (next < 0 ? runEnd : next) - reader.offsetOf(0)));
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(badRecords, range);
  }
}
