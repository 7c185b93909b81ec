package dev.formwork.sequence.internal;

import dev.formwork.core.BadRecordCounter;
import dev.formwork.spi.BadRecordException;
import java.io.EOFException;
import org.jspecify.annotations.Nullable;

/** What is wrong with a file's bytes. A {@link SequenceInput} adds which file, and where. */
final class Damage {
  private static final String RESTORE = "Restore the file from a copy";

  private Damage() {}

  static BadRecordException of(String problem) {
    return of(problem, RESTORE, null);
  }

  private static BadRecordException of(String problem, String remedy, @Nullable Throwable cause) {
    return (BadRecordException)
        new BadRecordException(BadRecordCounter.DAMAGED_SPAN, problem, remedy).initCause(cause);
  }

  /** Bytes that more at the end of the file might make sense of. The cause says so. */
  static BadRecordException earlyEnd(String unit) {
    String problem = " runs past the end of the file, which is cut short or has a corrupt length";
    return of(unit + problem, RESTORE, new EOFException());
  }

  static BadRecordException joinedFiles() {
    String problem = "a second SequenceFile starts here, as when files are joined with cat";
    return of(problem, "Give the job the separate files", null);
  }

  /** Damage, or else a heap that is too small for a sound record. So it is never skipped. */
  static BadRecordException outOfMemory(String what, OutOfMemoryError cause) {
    String problem =
        "out of memory while reading " + what + ", so a length inside it may be corrupt";
    return of(problem, RESTORE + ", or give the task more heap", cause);
  }
}
