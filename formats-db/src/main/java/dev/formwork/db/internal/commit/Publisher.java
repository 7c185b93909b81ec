package dev.formwork.db.internal.commit;

import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.write.WriteMode;
import dev.formwork.db.internal.write.WriteSettings;
import java.sql.SQLException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Publishes a job once, over as many connections as it takes, and knows whether it may have. */
final class Publisher {
  private static final Logger LOG = LoggerFactory.getLogger(Publisher.class);

  private final JobContext job;
  private boolean mayHavePublished = true;

  Publisher(JobContext job) {
    this.job = job;
  }

  /** False only if the job was seen to be unpublished, and no COMMIT has gone astray since. */
  boolean mayHavePublished() {
    return mayHavePublished;
  }

  /** Does it all in one transaction, unless the job is published already. */
  void publish(Staging staging) throws SQLException {
    Dialect dialect = staging.dialect;
    CommitLog log = staging.log;
    // Reading comes first: after a failover, it may be all that the server allows.
    if (!log.isOpenElsePublished()) {
      return;
    }
    staging.commit();
    dialect.allowLongStatements();
    dialect.beginPublishing(staging);
    if (!log.claim(new JobKey(job).master)) {
      if (log.isOpenElsePublished()) {
        throw new SQLException("a later master has taken the job over");
      }
      return;
    }
    mayHavePublished = false;
    long rows = log.rowsOfWinners();
    try {
      if (staging.target.mode == WriteMode.REPLACE) {
        deleteOldRows(staging, rows);
      }
      new RowMover(staging).move(log.winners(), rows);
    } catch (SQLException e) {
      throw dialect.explain(e);
    }
    log.recordPublished(rows);
    // Hadoop kills a job by an interrupt, which a driver that is waiting does not notice.
    if (Thread.currentThread().isInterrupted()) {
      throw new SQLException("the job was stopped");
    }
    commit(staging, rows);
  }

  private void deleteOldRows(Staging staging, long newRows) throws SQLException {
    Configuration conf = job.getConfiguration();
    OutputCheck.checkCascade(staging.dialect, staging.target, conf);
    int deleted = Jdbc.update(staging.dialect.connection, staging.target.deleteAll());
    if (deleted != 0 && newRows == 0 && !WriteSettings.ALLOW_EMPTY.get(conf)) {
      throw new SQLException(
          "the job wrote no rows, so a replace would empty the table. If that is meant, set "
              + WriteSettings.ALLOW_EMPTY
              + "=true.");
    }
  }

  private void commit(Staging staging, long rows) throws SQLException {
    // This is the last message of a master that dies in the next call.
    LOG.info("Committing {} rows. {}", rows, Outcomes.unknown(job));
    mayHavePublished = true;
    try {
      staging.commit();
    } catch (SQLException e) {
      mayHavePublished = !staging.dialect.isBadValue(e); // A deferred constraint.
      throw e;
    }
  }
}
