package dev.formwork.db.internal.plan;

import static java.util.stream.Collectors.joining;

import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.Trait;
import dev.formwork.db.internal.jdbc.Jdbc;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds the keys at given positions in the database's own order, so that no type needs arithmetic.
 * Positions count from 0 among the rows whose key is not NULL.
 */
final class CutFinder {
  private static final Logger LOG = LoggerFactory.getLogger(CutFinder.class);
  private static final int FETCH_KEYS = 2000;

  private final Dialect dialect;
  private final Connection connection;
  private final SplitKey key;

  CutFinder(Dialect dialect, SplitKey key) {
    this.dialect = dialect;
    this.connection = dialect.connection;
    this.key = key;
  }

  /** Lets the database pick the keys if it can, and otherwise reads them all. */
  List<Cut> at(List<Long> positions) throws SQLException {
    if (positions.isEmpty()) {
      return List.of();
    }
    try {
      if (key.isPrimary && dialect.hasOffset()) {
        return alongIndex(positions);
      }
      if (key.columns.size() == 1 && !dialect.has(Trait.NO_WINDOW_FUNCTIONS)) {
        return byRank(positions);
      }
    } catch (SQLException e) {
      Jdbc.recover(connection, e);
      LOG.info("Reading every key to plan, as the database refused to pick: {}", e.getMessage());
    }
    return byReadingAll(positions);
  }

  /** Skips along the index from the last cut, so that all steps together read it once. */
  private List<Cut> alongIndex(List<Long> positions) throws SQLException {
    List<Cut> cuts = new ArrayList<>();
    BoundSql from = BoundSql.TRUE;
    long passed = 0;
    for (long position : positions) {
      Optional<List<Bound>> found = keyAfter(from, position - passed);
      if (found.isEmpty()) {
        break;
      }
      cuts.add(new Cut(found.get(), position));
      from = key.atLeast(found.get());
      passed = position;
    }
    return cuts;
  }

  private Optional<List<Bound>> keyAfter(BoundSql from, long skipped) throws SQLException {
    List<String> aliased = new ArrayList<>();
    List<String> aliases = new ArrayList<>();
    List<String> selected = new ArrayList<>();
    for (SplitColumn column : key.columns) {
      String alias = "formwork_key" + aliases.size();
      aliases.add(alias);
      aliased.add(column.sql + " AS " + alias);
      selected.add(column.select(alias));
    }
    String sql =
        String.format(
            "SELECT %s FROM (SELECT %s FROM %s AND %s ORDER BY %s%s) next_key",
            String.join(", ", selected),
            String.join(", ", aliased),
            key.rows,
            from.sql,
            String.join(", ", aliases),
            dialect.onlyRowAfter(skipped));
    return Jdbc.query(connection, sql, this::readKey, from.bounds.toArray()).stream().findFirst();
  }

  private List<Cut> byRank(List<Long> positions) throws SQLException {
    SplitColumn column = key.columns.get(0);
    String sql =
        String.format(
            "SELECT %s, r - 1 FROM (SELECT k, ROW_NUMBER() OVER (ORDER BY k) AS n,"
                + " RANK() OVER (ORDER BY k) AS r FROM (SELECT %s AS k FROM %s) ks"
                + " WHERE k IS NOT NULL) ranked WHERE n - 1 IN (%s) ORDER BY n",
            column.select("k"),
            column.sql,
            key.rows,
            positions.stream().map(String::valueOf).collect(joining(", ")));
    List<Cut> cuts = new ArrayList<>();
    for (Cut cut : Jdbc.query(connection, sql, row -> new Cut(readKey(row), row.getLong(2)))) {
      addIfNew(cut, cuts);
    }
    return cuts;
  }

  /** Needs no more of SQL than ORDER BY, and holds only the cuts. */
  private List<Cut> byReadingAll(List<Long> positions) throws SQLException {
    String sql =
        String.format(
            "SELECT %s FROM %s AND %s ORDER BY %s",
            key.columns.stream().map(each -> each.select(each.sql)).collect(joining(", ")),
            key.rows,
            key.isNotNull().sql,
            key.columns.stream().map(column -> column.sql).collect(joining(", ")));
    List<Cut> cuts = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      dialect.stream(statement, FETCH_KEYS);
      try (ResultSet keys = statement.executeQuery()) {
        Cut firstOfItsKey = new Cut(List.of(), 0);
        int next = 0;
        for (long row = 0; next < positions.size() && keys.next(); row++) {
          List<Bound> current = readKey(keys);
          if (!current.equals(firstOfItsKey.key)) {
            firstOfItsKey = new Cut(current, row);
          }
          if (row == positions.get(next)) {
            addIfNew(firstOfItsKey, cuts);
            next++;
          }
        }
      }
    }
    return cuts;
  }

  /** Rows with equal keys stay together, so several positions may lead to one cut. */
  private static void addIfNew(Cut cut, List<Cut> cuts) {
    if (cut.rowsBefore > (cuts.isEmpty() ? 0 : cuts.get(cuts.size() - 1).rowsBefore)) {
      cuts.add(cut);
    }
  }

  private List<Bound> readKey(ResultSet row) throws SQLException {
    List<Bound> bounds = new ArrayList<>();
    for (SplitColumn column : key.columns) {
      bounds.add(column.read(row, bounds.size() + 1));
    }
    return bounds;
  }
}
