package dev.formwork.cli.internal.export;

import static java.util.Objects.requireNonNull;

import dev.formwork.core.BadRecords;
import dev.formwork.core.internal.concurrent.Threads;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.core.internal.read.BadRecordHandler;
import dev.formwork.core.internal.settings.Settings;
import dev.formwork.spi.BadRecordException;
import java.io.Closeable;
import java.io.IOException;
import java.util.OptionalLong;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * Applies {@code formwork.input.bad-records} to the lines that an export refuses, in their order.
 */
final class ExportRejects implements Closeable {
  private final TaskAttemptContext task;
  final boolean skips;
  private final boolean showsLines;
  private @Nullable FileSplit range;
  private @Nullable BadRecordHandler handler;
  private @Nullable LineNumbers numbers;

  ExportRejects(TaskAttemptContext task) {
    this.task = task;
    this.skips = Settings.BAD_RECORDS.get(task.getConfiguration()) == BadRecords.SKIP;
    this.showsLines = !skips || Settings.REJECTS_DIR.get(task.getConfiguration()).isPresent();
  }

  /** Skips a line that was refused, or fails the task with it. */
  @SuppressWarnings("ReferenceEquality") // The lines of a range share one split.
  void add(ExportLine line) throws IOException {
    if (line.range != range) {
      finish();
      range = line.range;
      // A length of 0 names a file of rejects apart from that of the range's reader.
      handler =
          new BadRecordHandler(
              task, new FileSplit(range.getPath(), range.getStart(), 0, new String[0]));
      // A member of an archive cannot be opened again by its path.
      numbers =
          showsLines && !range.getPath().toString().contains("!/")
              ? new LineNumbers(task, range)
              : null;
    }
    BadRecordException fault = requireNonNull(line.fault);
    String problem = numberOf(line) + fault.problem();
    var found = new BadRecordException(fault.counter(), problem, fault.remedy());
    requireNonNull(handler).badRecord(found, line.offset, line.bytes.length, line.bytes, problem);
  }

  /** Publishes the rejects of the last range. */
  void finish() throws IOException {
    if (handler != null) {
      handler.finish();
    }
    close();
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(numbers, handler);
    handler = null;
    numbers = null;
  }

  private String numberOf(ExportLine line) throws IOException {
    OptionalLong number =
        Threads.call(() -> numbers == null ? OptionalLong.empty() : numbers.of(line.offset));
    return number.isPresent() ? "line " + number.getAsLong() + ", " : "";
  }
}
