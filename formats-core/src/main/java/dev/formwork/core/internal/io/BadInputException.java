package dev.formwork.core.internal.io;

import dev.formwork.core.BadRecordCounter;
import dev.formwork.core.internal.settings.Settings;
import dev.formwork.spi.BadRecordException;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/**
 * Input whose bytes were read and make no sense, so that a retry cannot help. A failure to read is
 * any other {@link IOException}, and is never skipped.
 */
public class BadInputException extends IOException {
  private static final long serialVersionUID = 1L;

  public final BadRecordCounter reason;
  public final long offset;

  /** How many bytes are lost if it is skipped. */
  public final long length;

  /** Places what was found at {@code offset} of a file. Skipping it loses {@code length} bytes. */
  public BadInputException(BadRecordException found, Path file, long offset, long length) {
    this(found, file, offset, length, offerToSkip(found.counter()));
  }

  /** The same for a reader that has no policy, and so cannot offer to skip. */
  public BadInputException(BadRecordException found, Path file, long offset) {
    this(found, file, offset, 0, "");
    initCause(found);
  }

  private BadInputException(
      BadRecordException found, Path file, long offset, long length, String offer) {
    super(describe(file, offset, found.problem(), found.remedy() + offer));
    this.reason = found.counter();
    this.offset = offset;
    this.length = length;
  }

  /** If one file is of the wrong type they usually all are, and skipping would leave nothing. */
  private static String offerToSkip(BadRecordCounter reason) {
    return reason == BadRecordCounter.WRONG_FILE_TYPE
        ? ""
        : ", or set " + Settings.BAD_RECORDS + "=skip";
  }

  /** The wording of every error about a place in a file. */
  public static String describe(Path file, long offset, String problem, String remedy) {
    return file + ", byte " + offset + ": " + problem + ". " + remedy + ".";
  }

  /** A record of {@code length} bytes, or more, that is over the limit of {@code maxBytes}. */
  public static BadInputException tooLong(Path file, long offset, long length, int maxBytes) {
    return new BadInputException(Problems.tooLong("a record", maxBytes), file, offset, length);
  }
}
