package dev.formwork.db.internal.plan;

import dev.formwork.core.internal.settings.SettingsCheck;
import dev.formwork.core.internal.settings.Verbatim;
import dev.formwork.db.DBInputFormat;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.read.ReadSettings;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides how many ranges a source is read in. Whatever cannot be split is read in one. */
public final class SplitPlanner {
  private static final Logger LOG = LoggerFactory.getLogger(DBInputFormat.class);

  /** Where planning leaves its reason for making one split, for the command to show. */
  public static final String WHY_ONE_SPLIT = SettingsCheck.INTERNAL_PREFIX + "db.why-one-split";

  private SplitPlanner() {}

  public static int splitsWanted(Configuration conf) {
    return ReadSettings.SPLITS.get(conf).orElse(conf.getInt(MRJobConfig.NUM_MAPS, 1));
  }

  /**
   * Plans ranges of {@code column}, or else of the source's own key.
   *
   * @param countQuery gives a query that counts the rows, or null
   */
  public static List<KeyRange> plan(
      Dialect dialect,
      Source source,
      Optional<String> column,
      Supplier<@Nullable String> countQuery,
      Configuration conf)
      throws SQLException {
    int splits = splitsWanted(conf);
    if (splits > 1) {
      try {
        SplitKey key = source.splitKey(column);
        return new RangePlanner(dialect, key)
            .plan(key.isPrimary ? count(dialect, countQuery.get()) : 0, splits);
      } catch (UnsplittableException e) {
        String note =
            "Reading " + source + " in one split, not " + splits + ": " + e.getMessage() + ".";
        LOG.warn(note);
        Verbatim.set(conf, WHY_ONE_SPLIT, note);
      }
    }
    return List.of(KeyRange.everything(count(dialect, countQuery.get())));
  }

  private static long count(Dialect dialect, @Nullable String query) throws SQLException {
    return query == null ? 0 : Jdbc.number(dialect.connection, dialect.embed(query));
  }
}
