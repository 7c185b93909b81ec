package dev.formwork.core.internal.read;

import dev.formwork.core.BadRecordCounter;
import dev.formwork.core.InputFile;
import dev.formwork.spi.BadRecordException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BinaryComparable;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.jspecify.annotations.Nullable;

/**
 * Notes, until it is closed, that this thread reads records from a file. A task's configuration
 * cannot hold that, because Spark's tasks share one.
 */
public final class CurrentFile implements Closeable {
  /** In the order of opening. Another thread may close one, so each thread drops its own later. */
  private static final ThreadLocal<List<CurrentFile>> OPENED =
      ThreadLocal.withInitial(ArrayList::new);

  private final Path path;

  /** The first note of the same file, or of the archive that holds it. */
  private final CurrentFile outermost;

  private volatile boolean closed;
  private @Nullable InputFile file;
  private @Nullable BadRecordHandler badRecords;

  private CurrentFile(Path path, List<CurrentFile> earlier) {
    this.path = path;
    this.outermost =
        earlier.stream()
            .filter(other -> other.holds(path))
            .findFirst()
            .map(other -> other.outermost)
            .orElse(this);
  }

  /** Makes {@code path} this thread's file. */
  public static CurrentFile open(Path path) {
    List<CurrentFile> opened = OPENED.get();
    opened.removeIf(note -> note.closed);
    CurrentFile note = new CurrentFile(path, opened);
    opened.add(note);
    return note;
  }

  /** The same for the file of {@code split}. Returns null if that is not of one file. */
  public static @Nullable CurrentFile open(InputSplit split) {
    return split instanceof FileSplit ? open(((FileSplit) split).getPath()) : null;
  }

  private boolean holds(Path other) {
    return other.equals(path) || other.toString().startsWith(path + "!/");
  }

  /** See {@link InputFile#current}. */
  @SuppressWarnings("ReferenceEquality") // To compare paths would cost time for each record.
  public static InputFile get() {
    List<CurrentFile> opened = OPENED.get();
    CurrentFile last = null;
    for (int i = 0; i < opened.size(); i++) {
      CurrentFile note = opened.get(i);
      if (note.closed) {
        continue;
      }
      if (last != null && last.outermost != note.outermost) {
        throw new IllegalStateException(
            String.format(
                "This thread reads both %s and %s, so neither is the current file. Close a side file's reader first.",
                last.path, note.path));
      }
      last = note;
    }
    if (last == null) {
      throw new IllegalStateException(
          "No reader of Formwork's is open on this thread. Ask while a record is handled, on the thread that read it, or pass the path of a FileSplit to InputFile.of.");
    }
    if (last.file == null) {
      last.file = InputFile.of(last.path);
    }
    return last.file;
  }

  void rejectTo(BadRecordHandler handler) {
    badRecords = handler;
  }

  /** See {@link dev.formwork.core.BadRecords#reject}. */
  public static void reject(long offset, BinaryComparable record, String problem)
      throws IOException {
    Path path = get().path();
    for (CurrentFile note : OPENED.get()) {
      if (!note.closed && note.badRecords != null) {
        int length = record.getLength();
        var found =
            new BadRecordException(
                BadRecordCounter.VALUE_DOES_NOT_FIT, problem, "Correct the record");
        note.badRecords.badRecord(
            found, offset, length, Arrays.copyOf(record.getBytes(), length), problem);
        return;
      }
    }
    throw new IllegalStateException(
        "The reader of "
            + path
            + " takes no rejects from a mapper. Write the record to a named output.");
  }

  @Override
  public void close() {
    closed = true;
  }
}
