package dev.formwork.db.internal.commit;

import dev.formwork.db.internal.commit.CommitLog.State;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapred.InvalidJobConfException;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.JobStatus;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Publishes the staged rows of each task's winning attempt, in one transaction.
 *
 * <p>All state is in the database, so the master, a restarted master and the tasks need share
 * nothing. The rows of losers stay until the job ends: an attempt can be aborted after it has won.
 */
public final class StagingCommitter extends DirectCommitter {
  private static final Logger LOG = LoggerFactory.getLogger(StagingCommitter.class);

  private static final String NEW_TOKEN = " Call DBOutputFormat.setOutput for each new job.";

  @Override
  public void setupJob(JobContext job) throws IOException {
    JobKey key = new JobKey(job);
    boolean hasToken = JobKey.hasToken(job.getConfiguration());
    if (!hasToken && key.hasBlankId()) {
      throw new InvalidJobConfException("Nothing tells this job from others." + NEW_TOKEN);
    }
    // Without a token, an entry that this call did not make is another job's with the same id.
    AtomicBoolean mayBeOpen = new AtomicBoolean(hasToken || key.master > 1);
    Transactions.run(
        job,
        "set up staging for",
        staging -> {
          OutputCheck.checkTarget(staging, job.getConfiguration());
          staging.createCommitsTable();
          State state = staging.log.state();
          if (state == State.PUBLISHED && key.master <= 1) {
            throw new SQLException(
                "a job with this id and configuration was published before." + NEW_TOKEN);
          }
          if (state == State.OPEN && !mayBeOpen.get()) {
            throw new SQLException("another job with this id is writing to it." + NEW_TOKEN);
          }
          mayBeOpen.set(true);
          if (state != State.PUBLISHED) {
            staging.createRowsTable();
          }
          try {
            staging.log.open(key.master);
          } catch (SQLException e) {
            staging.rollBackAfter(e);
            if (!hasToken || staging.log.state() != State.OPEN) { // Each task of Flink sets up.
              throw e;
            }
          }
        });
  }

  /** Maps that only feed reducers are many, and need not connect. */
  @Override
  public boolean needsTaskCommit(TaskAttemptContext task) throws IOException {
    return super.needsTaskCommit(task)
        || task.getTaskAttemptID().getTaskType() != TaskType.MAP
        || task.getNumReduceTasks() == 0;
  }

  @Override
  public void commitTask(TaskAttemptContext task) throws IOException {
    super.commitTask(task);
    Transactions.runForTask(
        task, "commit a task's rows for", staging -> Attempts.commit(staging, task));
  }

  /** A failure here makes the restarted master run the task again. */
  @Override
  public void recoverTask(TaskAttemptContext task) throws IOException {
    if (needsTaskCommit(task)) {
      Transactions.runForTask(
          task, "recover a task's rows for", staging -> Attempts.recover(staging, task));
    }
  }

  @Override
  public void commitJob(JobContext job) throws IOException {
    Publisher publisher = new Publisher(job);
    try {
      Transactions.run(job, "publish to", publisher::publish);
    } catch (IOException e) {
      throw withOutcome(e, publisher.mayHavePublished() ? Outcomes.unknown(job) : Outcomes.NONE);
    }
    super.commitJob(job);
    try {
      Transactions.run(job, "clear the staged rows of", Staging::clear);
    } catch (IOException e) {
      // To fail now would say that nothing was published, and have the job run again.
      LOG.warn(
          "Job {} is published, but its staged rows are left to be removed.", new JobKey(job), e);
    }
    LOG.info(Outcomes.all(job));
  }

  /** Engines only log what this throws, but that is the last word that a committer has. */
  @Override
  public void abortJob(JobContext job, JobStatus.State state) throws IOException {
    super.abortJob(job, state);
    int master = new JobKey(job).master;
    long publishedUnder = end(job, master);
    if (publishedUnder >= 0) {
      String message =
          "The job ends as " + state + ". " + Outcomes.all(job) + " Do not run it again.";
      // A master that starts over aborts the work of those before it, and then goes on.
      if (publishedUnder == master) {
        LOG.error(message);
        throw new IOException(message);
      }
      LOG.warn(Outcomes.all(job));
    }
  }

  /** Whether a job that has ended is published. If it is not, it never will be. */
  public static boolean settle(JobContext job) throws IOException {
    return end(job, Integer.MAX_VALUE) >= 0;
  }

  /**
   * Takes the job back, which waits for a transaction that is publishing it, and clears up.
   *
   * @return the number of the job's last master if it is published, or else -1
   */
  private static long end(JobContext job, int master) throws IOException {
    AtomicLong publishedUnder = new AtomicLong(-1);
    AtomicBoolean known = new AtomicBoolean();
    try {
      Transactions.run(
          job,
          "clear the staged rows of",
          staging -> {
            CommitLog log = staging.log;
            if (log.state() != State.PUBLISHED) {
              staging.commit();
              staging.dialect.allowLongStatements();
              log.withdraw(master);
              staging.commit();
            }
            State state = log.state();
            publishedUnder.set(state == State.PUBLISHED ? log.master() : -1);
            known.set(true);
            if (state != State.OPEN) {
              staging.clear();
            }
          });
    } catch (IOException e) {
      if (!known.get()) {
        IOException failure = withOutcome(e, Outcomes.unknown(job));
        LOG.error(failure.getMessage());
        throw failure;
      }
      LOG.warn("The staged rows of job {} are left to be removed.", new JobKey(job), e);
    }
    return publishedUnder.get();
  }

  private static IOException withOutcome(IOException failure, String outcome) {
    return new IOException(Outcomes.append(String.valueOf(failure.getMessage()), outcome), failure);
  }
}
