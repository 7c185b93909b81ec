package dev.formwork.multi.internal.route;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.formwork.core.internal.concurrent.Threads;
import dev.formwork.core.internal.io.Cleanup;
import dev.formwork.multi.internal.count.WriteMeter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Closes files on as many threads as stock does, because a close mostly waits: for HDFS to hear
 * from the replicas, or for an upload to an object store.
 */
final class ParallelCloser implements Closeable {
  private final TaskAttemptContext task;
  private final WriteMeter meter;

  private final ExecutorService threads;

  /** Closing one of these waits for its file. */
  private final Deque<Closeable> pending = new ArrayDeque<>();

  ParallelCloser(TaskAttemptContext task, WriteMeter meter) throws IOException {
    this.task = task;
    this.meter = meter;
    int wanted =
        task.getConfiguration()
            .getInt(
                MRConfig.MULTIPLE_OUTPUTS_CLOSE_THREAD_COUNT,
                MRConfig.DEFAULT_MULTIPLE_OUTPUTS_CLOSE_THREAD_COUNT);
    this.threads = Executors.newFixedThreadPool(Math.max(1, wanted), Threads.asCaller("close"));
  }

  /** Starts to close {@code file}, which the caller must not use again. */
  void add(String basePath, Closeable file) {
    WriteMeter own = meter.forAnotherThread();
    Future<?> closing =
        threads.submit(
            () -> {
              own.start();
              try {
                file.close();
              } catch (IOException e) {
                throw notWritten(basePath, e);
              }
              own.stop();
              return null;
            });
    pending.add(() -> await(closing));
  }

  static IOException notWritten(String basePath, IOException cause) {
    return new IOException("The output \"" + basePath + "\" was not written: " + cause, cause);
  }

  /** Waits until fewer than {@code limit} files are yet to be closed. */
  void makeRoom(int limit) throws IOException {
    while (!pending.isEmpty() && pending.size() >= limit) {
      pending.remove().close();
    }
  }

  /** An interrupt must not let the task end while a file is still being written. */
  private void await(Future<?> close) throws IOException {
    try {
      Uninterruptibles.getUninterruptibly(close);
    } catch (ExecutionException e) {
      throw Threads.failureOf(e);
    }
    task.progress();
  }

  /** Waits for every file, and throws the first failure. */
  @Override
  public void close() throws IOException {
    threads.shutdown();
    Cleanup.closeAll(pending);
  }
}
