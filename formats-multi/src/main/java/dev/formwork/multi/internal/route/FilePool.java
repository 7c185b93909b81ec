package dev.formwork.multi.internal.route;

import com.google.common.collect.Lists;
import com.google.common.io.Closer;
import dev.formwork.core.internal.concurrent.Threads;
import dev.formwork.core.internal.io.SpoolFile;
import dev.formwork.core.internal.io.Stores;
import dev.formwork.core.internal.settings.Settings;
import dev.formwork.core.internal.write.BaseName;
import dev.formwork.core.internal.write.OutputFiles.Creation;
import dev.formwork.multi.internal.count.OutputCounters;
import dev.formwork.multi.internal.count.WriteMeter;
import dev.formwork.multi.internal.spool.Spool;
import dev.formwork.multi.internal.spool.SpoolReader;
import dev.formwork.spi.FileLayout;
import dev.formwork.spi.RecordFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Limits how many files a task holds open. The first base paths get a file at once; the records of
 * later ones wait in a {@link Spool}, and their files are written in turn at the end. So no file is
 * reopened.
 */
final class FilePool implements Closeable {
  // Roughly what an open file takes of the heap. With a few dozen, bzip2 alone fills a small one.
  private static final long PLAIN_FILE_BYTES = 512 << 10;
  private static final long COMPRESSED_FILE_BYTES = 4 << 20;
  private static final long BZIP2_FILE_BYTES = 12 << 20;

  private final TaskAttemptContext task;
  private final WriteMeter meter;
  private final boolean isTasksOnlyPool;
  private final int maxOpen;
  private final long maxHeap = Runtime.getRuntime().maxMemory() / 4;

  private final Map<String, RecordFile<?, ?>> open = new LinkedHashMap<>();
  private long heap;

  /** Writers of formats whose records cannot be spooled. They do not count towards the limit. */
  private final List<Closeable> writers = new ArrayList<>();

  /** The spooled base paths. A path's index here is its number in the spool. */
  private final List<Map.Entry<String, Destination>> waiting = new ArrayList<>();

  private @Nullable Spool spool;
  private long heapPerWaitingFile;

  FilePool(TaskAttemptContext task, boolean isTasksOnlyPool) {
    this.task = task;
    this.meter = new WriteMeter(task);
    this.isTasksOnlyPool = isTasksOnlyPool;
    int ownFiles = OutputCounters.writesJobOutput(task) ? 1 : 0;
    this.maxOpen = Settings.MAX_OPEN_FILES.get(task.getConfiguration()) - ownFiles;
  }

  Sink open(Destination destination, String basePath) throws IOException, InterruptedException {
    if (destination.layout.isEmpty()) {
      return openWriter(destination, basePath);
    }

    long needed = heapPerFile(destination.configuration());
    if (open.size() >= maxOpen || heap + needed > maxHeap) {
      heapPerWaitingFile = Math.max(heapPerWaitingFile, needed);
      return spool(destination, basePath);
    }
    meter.start();
    RecordFile<Object, Object> file =
        create(
            destination, basePath, createsSlowly() ? Creation.ON_ANOTHER_THREAD : Creation.AT_ONCE);
    open.put(basePath, file);
    meter.stop();
    heap += needed;
    return metered(file::write);
  }

  /**
   * A map task adds up byte counts for each record, over every thread that has used the file
   * system. So while records still come, only a store's long wait is worth another thread.
   */
  private boolean createsSlowly() throws IOException {
    Path output = FileOutputFormat.getOutputPath(task);
    return output != null && Stores.mayBeObjectStore(output.getFileSystem(task.getConfiguration()));
  }

  /**
   * Creates a file as {@code wanted}, but at once if a writer outside this pool may want the same
   * name: a local disk does not notice two creations of one file at the same moment.
   */
  private RecordFile<Object, Object> create(
      Destination destination, String basePath, Creation wanted) throws IOException {
    boolean ownsName = isTasksOnlyPool && !basePath.equalsIgnoreCase(BaseName.of(task));
    return destination.createFile(basePath, ownsName ? wanted : Creation.AT_ONCE);
  }

  private Sink openWriter(Destination destination, String basePath)
      throws IOException, InterruptedException {
    meter.start();
    RecordWriter<Object, Object> writer = destination.openWriter(basePath);
    writers.add(
        () -> {
          try {
            destination.closeWriter(writer, basePath);
          } catch (InterruptedException e) {
            throw Threads.interrupted(e, "closing \"" + basePath + "\".");
          }
        });
    meter.stop();
    return metered(writer::write);
  }

  private Sink metered(Sink sink) {
    return (key, value) -> {
      meter.start();
      sink.write(key, value);
      meter.stop();
    };
  }

  private Sink spool(Destination destination, String basePath) throws IOException {
    if (spool == null) {
      String remedy = "Make room there, or raise " + Settings.MAX_OPEN_FILES;
      spool = new Spool(SpoolFile.create(task.getConfiguration(), remedy));
    }
    Spool target = spool;
    int number = waiting.size();
    waiting.add(Map.entry(basePath, destination));
    FileLayout<Object, Object> layout = destination.layout.orElseThrow();
    return (key, value) -> target.add(number, layout, key, value);
  }

  private static long heapPerFile(Configuration conf) {
    if (!conf.getBoolean(FileOutputFormat.COMPRESS, false)) {
      return PLAIN_FILE_BYTES;
    }
    String codec = conf.get(FileOutputFormat.COMPRESS_CODEC, "").toLowerCase(Locale.ROOT);
    return codec.contains("bzip2") ? BZIP2_FILE_BYTES : COMPRESSED_FILE_BYTES;
  }

  /** Closes the open files, and writes the waiting ones. {@link #close} must follow. */
  void finish() throws IOException {
    if (open.isEmpty() && writers.isEmpty() && spool == null) {
      return;
    }
    meter.start();
    closeOpenFiles();
    if (spool != null) {
      drain(spool.read(task));
    }
    meter.stop();
  }

  private void drain(SpoolReader records) throws IOException {
    int atOnce = (int) Math.min(maxOpen, maxHeap / heapPerWaitingFile);
    try (ParallelCloser closer = new ParallelCloser(task, meter)) {
      for (int number = 0; number < waiting.size(); number++) {
        String basePath = waiting.get(number).getKey();
        closer.makeRoom(atOnce);
        try {
          RecordFile<?, ?> file =
              create(waiting.get(number).getValue(), basePath, Creation.WHEN_NEEDED);
          try {
            records.replay(number, file);
          } finally {
            closer.add(basePath, file);
          }
        } catch (IOException e) {
          throw ParallelCloser.notWritten(basePath, e);
        }
      }
    }
    records.checkExhausted();
  }

  /** Closes whatever is open and drops whatever waits. The pool can then be used afresh. */
  @Override
  public void close() throws IOException {
    Spool dropped = spool;
    spool = null;
    waiting.clear();
    try (dropped) {
      closeOpenFiles();
    }
  }

  private void closeOpenFiles() throws IOException {
    try (ParallelCloser closer = new ParallelCloser(task, meter);
        Closer inTurn = Closer.create()) {
      open.forEach(closer::add);
      // A writer may create its file only now, and all take the base name from one configuration.
      for (Closeable writer : Lists.reverse(writers)) {
        inTurn.register(task::progress);
        inTurn.register(writer);
      }
      open.clear();
      writers.clear();
      heap = 0;
    }
  }
}
