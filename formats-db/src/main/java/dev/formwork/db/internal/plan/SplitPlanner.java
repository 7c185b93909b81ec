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

  private final Dialect dialect;
  private final Source source;
  private final Supplier<@Nullable String> countQuery;

  /** {@code countQuery} gives a query that counts the rows, or null. */
  public SplitPlanner(Dialect dialect, Source source, Supplier<@Nullable String> countQuery) {
    this.dialect = dialect;
    this.source = source;
    this.countQuery = countQuery;
  }

  public static int splitsWanted(Configuration conf) {
    return ReadSettings.SPLITS.get(conf).orElse(conf.getInt(MRJobConfig.NUM_MAPS, 1));
  }

  /** Plans ranges of {@code column}, or else of the source's own key. */
  public List<KeyRange> plan(Optional<String> column, Configuration conf) throws SQLException {
    int splits = splitsWanted(conf);
    if (splits > 1) {
      try {
        return ranges(source.splitKey(column), splits);
      } catch (UnsplittableException e) {
        String note =
            "Reading " + source + " in one split, not " + splits + ": " + e.getMessage() + ".";
        LOG.warn(note);
        Verbatim.set(conf, WHY_ONE_SPLIT, note);
      }
    }
    return List.of(KeyRange.everything(count()));
  }

  private List<KeyRange> ranges(SplitKey key, int splits)
      throws SQLException, UnsplittableException {
    long rows = key.isPrimary ? count() : 0;
    RangePlanner planner = new RangePlanner(dialect, key);
    List<KeyRange> ranges;
    try {
      ranges = key.isPrimary ? planner.ofPrimaryKey(rows, splits) : planner.ofColumn(splits);
    } catch (SQLException e) {
      throw UnsplittableException.after(e, dialect.connection);
    }
    if (ranges.size() == 1 && ranges.get(0).length > 1) {
      throw new UnsplittableException(
          "most rows have one value of " + key.columns.get(0).sql + ". Split on another column");
    }
    return ranges;
  }

  private long count() throws SQLException {
    String query = countQuery.get();
    return query == null ? 0 : Jdbc.number(dialect.connection, dialect.embed(query));
  }
}
