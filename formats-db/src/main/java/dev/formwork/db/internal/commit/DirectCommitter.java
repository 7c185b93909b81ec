package dev.formwork.db.internal.commit;

import dev.formwork.db.internal.dialect.Column;
import dev.formwork.db.internal.write.AttemptWriters;
import dev.formwork.db.internal.write.Target;
import dev.formwork.db.internal.write.WriteMode;
import dev.formwork.db.internal.write.WriteSettings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The committer of writers that commit for themselves. It only undoes those left open. */
public class DirectCommitter extends OutputCommitter {
  private static final Logger LOG = LoggerFactory.getLogger(DirectCommitter.class);

  @Override
  public void setupJob(JobContext job) throws IOException {}

  @Override
  public void setupTask(TaskAttemptContext task) {}

  @Override
  public boolean needsTaskCommit(TaskAttemptContext task) throws IOException {
    return AttemptWriters.mayExist(task);
  }

  @Override
  public void commitTask(TaskAttemptContext task) throws IOException {
    AttemptWriters.finish(task);
  }

  @Override
  public void abortTask(TaskAttemptContext task) throws IOException {
    AttemptWriters.abandon(task);
  }

  /** The rows are stored by now, so a failure here must not pass for that of the job. */
  @Override
  public void commitJob(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    if (!WriteSettings.KEEP_IDENTITY.get(conf)
        || WriteSettings.MODE.get(conf) == WriteMode.UPDATE) {
      return;
    }
    try {
      Transactions.connected(
          job,
          "move the identity counters past the new rows of",
          dialect -> {
            Target target = new Target(dialect, conf);
            dialect.allowLongStatements();
            for (Column identity : dialect.identities(target.table, target.definitions)) {
              dialect.advanceIdentity(target.table, identity);
            }
          });
    } catch (IOException e) {
      LOG.error("The rows are stored, but the next number may clash with one of them.", e);
    }
  }

  @Override
  public void abortJob(JobContext job, JobStatus.State state) throws IOException {
    AttemptWriters.abandonAll(job);
  }

  /** A finished task's rows are in the database, so a restarted master must not run it again. */
  @Override
  public boolean isRecoverySupported(JobContext job) {
    return true;
  }

  @Override
  public boolean isCommitJobRepeatable(JobContext job) {
    return true;
  }
}
