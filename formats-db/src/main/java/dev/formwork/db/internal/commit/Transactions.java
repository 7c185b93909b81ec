package dev.formwork.db.internal.commit;

import dev.formwork.core.internal.concurrent.Threads;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.WriteDialect;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.write.Target;
import dev.formwork.db.internal.write.WriteConnections;
import dev.formwork.db.internal.write.WriteSettings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a committer's step in a transaction, and again if the connection is cut. A commit may have
 * gone through unseen, so every step must be safe to repeat.
 */
final class Transactions {
  private static final Logger LOG = LoggerFactory.getLogger(Transactions.class);

  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final long LONGEST_PAUSE_MILLIS = 5000;

  /** Work on a connection. What it leaves open is committed. */
  interface Step<T> {
    void run(T subject) throws SQLException;
  }

  private Transactions() {}

  static void run(JobContext job, String purpose, Step<Staging> step) throws IOException {
    String key = new JobKey(job).toString();
    connected(job, purpose, dialect -> step.run(new Staging(dialect, job.getConfiguration(), key)));
  }

  static void runForTask(JobContext task, String purpose, Step<Staging> step) throws IOException {
    connected(task, purpose, dialect -> step.run(Staging.ofTask(dialect, task)));
  }

  /**
   * Only pauses count towards the retry period, so a long step that is cut still gets all of it.
   */
  static void connected(JobContext job, String purpose, Step<Dialect> step) throws IOException {
    Configuration conf = job.getConfiguration();
    String what = "Cannot " + purpose + " " + Target.nameIn(conf);
    long left = TimeUnit.SECONDS.toMillis(WriteSettings.RETRY_SECONDS.get(conf));
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      Predicate<SQLException> mayPass = WriteDialect::isTransient;
      try {
        Connection connection = WriteConnections.openForCommitter(conf);
        try {
          Dialect dialect = Dialect.of(connection);
          mayPass = dialect::mayPass;
          step.run(dialect);
          connection.commit();
        } catch (SQLException | RuntimeException e) {
          Jdbc.closeAfter(e, connection);
          throw e;
        }
        connection.close();
        return;
      } catch (SQLException e) {
        if (left <= 0 || !mayPass.test(e)) {
          throw Jdbc.failure(what, e);
        }
        long wait = Math.min(pause, left);
        LOG.warn(
            "{}, and will try again in {} ms, for {} ms in all: {}",
            what,
            wait,
            left,
            e.getMessage());
        left -= wait;
        Threads.sleep(wait, "waiting for the database. " + what + ".");
      }
    }
  }
}
