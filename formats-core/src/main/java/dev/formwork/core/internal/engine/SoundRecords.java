package dev.formwork.core.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.formwork.core.BadRecordCounter;
import dev.formwork.core.internal.io.Problems;
import dev.formwork.core.internal.io.ReadWindow;
import dev.formwork.core.internal.read.BadRecordHandler;
import dev.formwork.core.internal.settings.Settings;
import dev.formwork.core.internal.text.Transcoder;
import dev.formwork.core.internal.text.Utf8;
import dev.formwork.spi.BadRecordException;
import dev.formwork.spi.RecordBuffer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Checks frames against the limits and the charset. It passes the sound ones on in <em>runs</em>,
 * so that the usual record costs no check of its own, and hands the others to the policy.
 */
final class SoundRecords {
  private final OpenFile file;
  private final ReadOptions options;
  private final FrameReader frames;
  private final FrameBatch batch;
  private final ReadWindow window;
  private final BadRecordHandler badRecords;
  private final @Nullable Transcoder transcoder;
  private final RecordBuffer transcoded = new RecordBuffer(0);
  private final int[] transcodedBounds = new int[2];

  /** As in stock, the line after a byte order mark has the offset 0. */
  private final int markBytes;

  /** The position up to which the text is known to be valid. */
  private long validTo;

  SoundRecords(OpenFile file, FrameReader frames, BadRecordHandler badRecords) {
    this.file = file;
    this.options = file.options;
    this.frames = frames;
    this.window = frames.window;
    this.batch = frames.batch;
    this.badRecords = badRecords;
    boolean checksText = options.isText() && !file.encoding().isBinary;
    boolean inUtf8 = file.charset().equals(UTF_8);
    this.transcoder = checksText && !inUtf8 ? new Transcoder(file.charset(), UTF_8) : null;
    this.validTo = checksText && inUtf8 ? -1 : Long.MAX_VALUE;
    this.markBytes = options.isText() && !file.isConverted() ? file.encoding().mark.length : 0;
  }

  /**
   * Makes a run of the batch's frames from {@code from} on, before {@code to}. It is empty if the
   * first is bad. Returns how many frames that has used up, which is one or more.
   */
  int take(int from, int to, Run run) throws IOException {
    if (batch.isInWindow(from)) {
      checkText(batch.startOf(from), batch.endOf(batch.size() - 1));
    }
    long offset = frames.offsetOf(batch.startOf(from));
    long shift = offset == markBytes ? markBytes : 0;
    int end = endOfSound(from, transcoder != null || shift > 0 ? from + 1 : to);
    if (end == from) {
      reject(from, offset);
    } else if (transcoder != null) {
      transcode(transcoder, from, offset, run);
    } else {
      run.list(window.bytes(), frames.offsetOf(window.base()) - shift, batch.bounds(), from, end);
    }
    return Math.max(1, end - from);
  }

  /** Makes a run of up to {@code most} of the lines after the batch. Returns false if it cannot. */
  boolean takeLines(long most, Run run) {
    long from = batch.startOf(batch.size());
    long to = transcoder == null ? frames.plainLinesEnd() : 0;
    if (to <= from) {
      return false;
    }
    checkText(from, to);
    long base = window.base();
    int end = (int) (Math.min(to, validTo) - base);
    run.lines(window.bytes(), frames.offsetOf(base), (int) (from - base), end, most);
    return true;
  }

  /** Moves {@link #validTo} on, to {@code to} or to the first invalid byte from {@code from}. */
  private void checkText(long from, long to) {
    if (validTo < to) {
      long base = window.base();
      int start = (int) (Math.max(from, validTo) - base);
      validTo = base + Utf8.endOfValid(window.bytes(), start, (int) (to - base));
    }
  }

  private int endOfSound(int from, int to) {
    // A framer may go on from a byte inside its last record.
    long runEnd = Math.max(batch.endOf(to - 1), batch.startOf(to));
    if (batch.endOf(to - 1) <= validTo
        && runEnd - batch.startOf(from) <= options.longestSafeRun()
        && !batch.hasFaults()) {
      return to;
    }
    int end = from;
    while (end < to
        && batch.endOf(end) <= validTo
        && !isDropped(end)
        && batch.lengthOf(end) <= options.maxRecordBytes
        && batch.faultOf(end) == null) {
      end++;
    }
    return end;
  }

  private boolean isDropped(int frame) {
    return batch.startOf(frame + 1) - batch.startOf(frame) >= options.droppedLineBytes;
  }

  private void transcode(Transcoder transcoder, int frame, long offset, Run run)
      throws IOException {
    int[] bounds = batch.bounds();
    transcoded.setSize(0);
    if (transcoder.convert(window.bytes(), bounds[2 * frame], bounds[2 * frame + 1], transcoded)) {
      transcodedBounds[1] = transcoded.size();
      run.list(transcoded.bytes(), offset == markBytes ? 0 : offset, transcodedBounds, 0, 1);
    } else {
      long invalidAt = frames.offsetOf(window.base() + transcoder.invalidAt());
      refuse(invalidText(invalidAt), frame, offset);
    }
  }

  private void reject(int frame, long offset) throws IOException {
    long length = batch.lengthOf(frame);
    BadRecordException fault = batch.faultOf(frame);
    if (isDropped(frame)) {
      badRecords.dropLine(offset, length, batch.headOf(frame));
    } else if (fault != null) {
      refuse(fault, frame, offset);
    } else if (length > options.maxRecordBytes) {
      refuse(Problems.tooLong("a record", options.maxRecordBytes), frame, offset);
    } else {
      refuse(invalidText(frames.offsetOf(validTo)), frame, offset);
    }
  }

  private BadRecordException invalidText(long invalidAt) {
    return new BadRecordException(
        BadRecordCounter.INVALID_TEXT,
        "not valid " + file.encoding().charset + " at byte " + invalidAt,
        "Set "
            + Settings.INPUT_ENCODING
            + " to the file's charset (windows-1252, say) or to binary, which checks nothing");
  }

  private void refuse(BadRecordException found, int frame, long offset) throws IOException {
    badRecords.badRecord(found, offset, batch.lengthOf(frame), batch.headOf(frame), "");
  }
}
