package dev.formwork.core.internal.write;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.formwork.core.internal.concurrent.Threads;
import dev.formwork.core.internal.io.Cleanup;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/**
 * A file that is yet to be created. It holds the first bytes meanwhile, so that a task can go on to
 * its next file.
 */
final class OpeningStream extends OutputStream {
  private static final int MOST_HELD_BYTES = 256 << 10;
  private static final int ARRAY_OVERHEAD = 32;

  /**
   * For the whole JVM, so that its tasks together stay within a store's connection pool. When all
   * are busy, the caller does the work.
   */
  private static final Executor CREATORS =
      new ThreadPoolExecutor(
          0,
          32,
          1,
          SECONDS,
          new SynchronousQueue<>(),
          Threads.daemons("create", Thread::new),
          new ThreadPoolExecutor.CallerRunsPolicy());

  private final FutureTask<OutputStream> creation;

  /** Each write on its own, so that the file gets the same calls however long its creation took. */
  private final Queue<byte[]> held = new ArrayDeque<>();

  private boolean handedOver;
  private int heldBytes;
  private @Nullable OutputStream file;

  /** Leaves {@code create} to the first call that needs the file. */
  OpeningStream(Callable<OutputStream> create) {
    creation = new FutureTask<>(create);
  }

  /**
   * Creates the file on another thread, or here if enough are being created already. No later call
   * takes that work back, since an interrupt of its caller would then fail it.
   */
  void createInBackground() throws IOException {
    CREATORS.execute(Threads.as(UserGroupInformation.getCurrentUser(), creation));
    handedOver = true;
  }

  @Override
  public void write(int value) throws IOException {
    if (holds(1)) {
      write(new byte[] {(byte) value});
    } else {
      opened().write(value);
    }
  }

  @Override
  public void write(byte[] bytes, int offset, int count) throws IOException {
    if (holds(count)) {
      held.add(Arrays.copyOfRange(bytes, offset, offset + count));
      heldBytes += count + ARRAY_OVERHEAD;
    } else {
      opened().write(bytes, offset, count);
    }
  }

  private boolean holds(int count) {
    return !creation.isDone() && count <= MOST_HELD_BYTES - heldBytes;
  }

  /** The wait is not cut short by an interrupt, which would leave a file that nobody closes. */
  private OutputStream opened() throws IOException {
    if (!handedOver) {
      creation.run(); // Only the first call does anything.
    }
    try {
      file = requireNonNull(Uninterruptibles.getUninterruptibly(creation));
    } catch (ExecutionException e) {
      // A new exception each time, because the one from a close is added to the one from a write.
      throw new IOException(e.getCause());
    }
    while (!held.isEmpty()) {
      file.write(held.remove());
    }
    return file;
  }

  @Override
  public void flush() throws IOException {
    opened().flush();
  }

  @Override
  public void close() throws IOException {
    Cleanup.closeAll(this::opened, () -> Cleanup.closeAll(file));
  }
}
