package dev.formwork.db.internal.plan;

import com.google.common.collect.Lists;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts the order of a key into ranges of equally many rows. The outer ranges are open, and
 * neighbours share a bound: every key has one range, whenever it came.
 */
final class RangePlanner {
  /** Keeps a statement within every database's limits on parameters and nesting. */
  private static final int CUTS_PER_CHECK = 32;

  private final Connection connection;
  private final SplitKey key;
  private final CutFinder finder;

  RangePlanner(Dialect dialect, SplitKey key) {
    this.connection = dialect.connection;
    this.key = key;
    this.finder = new CutFinder(dialect, key);
  }

  /** Plans at most {@code splits} ranges. Only a primary key needs {@code rows}, a rough count. */
  List<KeyRange> plan(long rows, int splits) throws UnsplittableException, SQLException {
    List<KeyRange> ranges;
    try {
      ranges = key.isPrimary ? ranges(0, rows, splits) : ofColumn(splits);
    } catch (SQLException e) {
      throw UnsplittableException.after(e, connection);
    }
    if (ranges.size() == 1 && ranges.get(0).length > 1) {
      throw new UnsplittableException(
          "most rows have one value of " + key.columns.get(0).sql + ". Split on another column");
    }
    return ranges;
  }

  /** Ranges of any column, which may hold NULL and repeat its values. */
  private List<KeyRange> ofColumn(int splits) throws SQLException, UnsplittableException {
    String count = "SELECT COUNT(*), COUNT(" + key.columns.get(0).sql + ") FROM " + key.rows;
    long[] counts =
        Jdbc.query(connection, count, row -> new long[] {row.getLong(1), row.getLong(2)}).get(0);
    long values = counts[1];
    long nulls = counts[0] - values;
    boolean nullsApart = nulls > 0 && values > 0 && nulls >= counts[0] / splits / 2;
    List<KeyRange> ranges = ranges(nulls, values, nullsApart ? splits - 1 : splits);
    KeyRange first = ranges.get(0);
    if (nullsApart) {
      ranges.set(0, new KeyRange(key.isNotNull(), first.upper, first.start, first.length));
      ranges.add(0, new KeyRange(key.isNull(), BoundSql.TRUE, 0, nulls));
    } else {
      // Even with none counted: a query can have NULLs that its bounding query has not.
      BoundSql upper = first.upper.join("OR", key.isNull());
      ranges.set(0, new KeyRange(first.lower, upper, 0, nulls + first.length));
    }
    return ranges;
  }

  private List<KeyRange> ranges(long firstNumber, long rows, int splits)
      throws SQLException, UnsplittableException {
    List<Cut> cuts = finder.at(positions(rows, splits));
    checkNoOverlap(cuts);
    List<KeyRange> ranges = new ArrayList<>();
    BoundSql lower = BoundSql.TRUE;
    long start = 0;
    for (Cut cut : cuts) {
      ranges.add(
          new KeyRange(lower, key.below(cut.key), firstNumber + start, cut.rowsBefore - start));
      lower = key.atLeast(cut.key);
      start = cut.rowsBefore;
    }
    ranges.add(new KeyRange(lower, BoundSql.TRUE, firstNumber + start, rows - start));
    return ranges;
  }

  /** Where each range but the first starts, counted from 0. */
  private static List<Long> positions(long rows, int splits) {
    long ranges = Math.min(rows, splits);
    List<Long> positions = new ArrayList<>();
    for (long i = 1; i < ranges; i++) {
      positions.add(rows * i / ranges);
    }
    return positions;
  }

  /**
   * A row that is at or above one cut, and yet below the cut before, would be read twice. MariaDB
   * has such rows in an ENUM, and Oracle under a linguistic NLS_SORT. The query also proves, before
   * any task depends on it, that the database takes the bounds back.
   */
  private void checkNoOverlap(List<Cut> cuts) throws SQLException, UnsplittableException {
    List<BoundSql> overlaps = new ArrayList<>();
    for (int i = 0; i < cuts.size(); i++) {
      List<Bound> before = cuts.get(Math.max(0, i - 1)).key;
      overlaps.add(key.atLeast(cuts.get(i).key).join("AND", key.below(before)));
    }
    for (List<BoundSql> some : Lists.partition(overlaps, CUTS_PER_CHECK)) {
      BoundSql any = some.stream().reduce((a, b) -> a.join("OR", b)).orElseThrow();
      String sql = "SELECT COUNT(*) FROM " + key.rows + " AND " + any.sql;
      if (Jdbc.number(connection, sql, any.bounds.toArray()) > 0) {
        throw new UnsplittableException(
            "the database sorts "
                + key.columns.get(0).sql
                + " in one order and compares it in another. Split on another column");
      }
    }
  }
}
