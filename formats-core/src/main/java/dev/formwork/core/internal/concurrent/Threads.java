package dev.formwork.core.internal.concurrent;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.security.PrivilegedAction;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import org.apache.hadoop.security.UserGroupInformation;

/** Makes threads that act for their caller, and brings their failures back to it. */
public final class Threads {
  /** Work with the failures that Hadoop's formats declare. */
  public interface Call<T> {
    T run() throws IOException, InterruptedException;
  }

  private Threads() {}

  /** A factory of daemon threads that run as the caller's user. */
  public static ThreadFactory asCaller(String purpose) throws IOException {
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    return daemons(purpose, work -> new Thread(as(user, work)));
  }

  /** Makes daemons of the threads of {@code factory}, and names them. */
  public static ThreadFactory daemons(String purpose, ThreadFactory factory) {
    return new ThreadFactoryBuilder()
        .setDaemon(true)
        .setNameFormat("formwork-" + purpose + "-%d")
        .setThreadFactory(factory)
        .build();
  }

  /**
   * Makes {@code work} run as {@code user}. A shared thread does not inherit its caller's user, nor
   * from Java 24 on does a new one: it would use the credentials of whoever started the JVM.
   */
  public static Runnable as(UserGroupInformation user, Runnable work) {
    return () -> user.doAs((PrivilegedAction<?>) () -> run(work));
  }

  private static boolean run(Runnable work) {
    work.run();
    return true;
  }

  /** Waits for {@code result}, and returns it or throws its failure. */
  public static <T> T await(Future<T> result) throws IOException {
    try {
      return result.get();
    } catch (InterruptedException e) {
      throw interrupted(e);
    } catch (ExecutionException e) {
      throw failureOf(e);
    }
  }

  /** What the work threw, for the caller to throw. If that is unchecked, it is thrown from here. */
  public static IOException failureOf(ExecutionException wrapper) {
    Throwable cause = requireNonNull(wrapper.getCause());
    Throwables.throwIfUnchecked(cause);
    return cause instanceof IOException ? (IOException) cause : new IOException(cause);
  }

  /** Keeps the thread's interrupt, and makes it an exception that any caller may throw. */
  public static IOException interrupted(InterruptedException cause) {
    return interrupted(cause, "waiting for the store.");
  }

  /** The same, with what the thread was {@code doing}. */
  public static IOException interrupted(InterruptedException cause, String doing) {
    Thread.currentThread().interrupt();
    return (IOException) new InterruptedIOException("Interrupted while " + doing).initCause(cause);
  }

  /** Runs {@code call} for a caller who cannot throw an {@link InterruptedException}. */
  public static <T> T call(Call<T> call) throws IOException {
    try {
      return call.run();
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** Sleeps. An interrupt is reported with what the thread was {@code doing}. */
  public static void sleep(long millis, String doing) throws IOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw interrupted(e, doing);
    }
  }
}
