package dev.formwork.db.internal.plan;

import static dev.formwork.db.DataDrivenDBInputFormat.SUBSTITUTE_TOKEN;

import com.google.common.base.Splitter;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.ResultColumn;
import dev.formwork.db.internal.jdbc.SqlText;
import dev.formwork.db.internal.read.ReadSettings;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The rows of a user's query. A split's condition takes the place of each {@code $CONDITIONS}, or
 * with none filters the query's result.
 */
public final class QuerySource implements Source {
  private static final Pattern SELECT_FIRST = Pattern.compile("(?i)^\\s*SELECT\\b");
  private static final Pattern FROM = SqlText.keywords("FROM");
  private static final Pattern WHERE = SqlText.keywords("WHERE");
  private static final Pattern AFTER_WHERE =
      SqlText.keywords("GROUP BY|HAVING|WINDOW|ORDER BY|UNION|INTERSECT|EXCEPT|MINUS|LIMIT|FETCH");
  private static final Pattern ORDER_BY = SqlText.keywords("ORDER BY");
  private static final Pattern LIMIT =
      SqlText.keywords("LIMIT|FETCH FIRST|FETCH NEXT|OFFSET|SELECT TOP|DISTINCT TOP|ROWNUM");
  private static final Pattern MINIMUM =
      Pattern.compile("(?is)\\s*SELECT\\s+MIN\\s*\\((.+)\\)(\\s+(AS\\s+)?\\w+)?");

  private final Dialect dialect;
  private final String query;
  private final List<String> pieces;
  private final Optional<String> boundingQuery;

  public QuerySource(Dialect dialect, String written, Optional<String> boundingQuery) {
    this.dialect = dialect;
    this.query = dialect.embed(written);
    this.pieces = Splitter.on(SUBSTITUTE_TOKEN).splitToList(query);
    this.boundingQuery = boundingQuery.map(dialect::embed);
  }

  @Override
  public BoundSql select(BoundSql condition) {
    return condition.between(
        pieces.size() > 1 ? pieces : List.of("SELECT * FROM " + subquery() + " WHERE ", ""));
  }

  @Override
  public BoundSql selectAll() {
    return BoundSql.TRUE.between(pieces);
  }

  @Override
  public Optional<String> countQuery() {
    return Optional.empty();
  }

  @Override
  public SplitKey splitKey(Optional<String> column) throws SQLException, UnsplittableException {
    Optional<String> bounded = boundingQuery.flatMap(QuerySource::boundedColumn);
    String name =
        column
            .map(dialect::embed)
            .or(() -> bounded)
            .orElseThrow(
                () ->
                    new UnsplittableException(
                        "a query has no primary key. Name a column to split on in "
                            + ReadSettings.SPLIT_COLUMN));
    if (pieces.size() > 1) {
      boolean sameColumn = bounded.filter(name::equalsIgnoreCase).isPresent();
      try {
        return key(name, rowsOf(sameColumn ? boundingQuery.orElseThrow() : query));
      } catch (SQLException e) { // The clauses that were taken from the query may not stand alone.
        throw UnsplittableException.after(e, dialect.connection);
      }
    }
    if (SqlText.mentions(query, LIMIT)) {
      throw new UnsplittableException("its limit could pick other rows in each split");
    }
    if (!dialect.hasDerivedTables() || keepingOrder().isEmpty()) {
      throw new UnsplittableException(
          "the database cannot filter its result as it is. Put "
              + SUBSTITUTE_TOKEN
              + " in its WHERE clause");
    }
    return key(resultColumn(name), "(" + query + ") formwork_query WHERE (1 = 1)");
  }

  private SplitKey key(String column, String rows) throws SQLException {
    return new SplitKey(dialect, List.of(SplitColumn.probe(dialect, column, rows)), rows, false);
  }

  /** The {@code id} of {@code SELECT MIN(id), MAX(id) FROM t}. */
  private static Optional<String> boundedColumn(String boundingQuery) {
    Matcher minimum = MINIMUM.matcher(SqlText.split(boundingQuery, ',').get(0));
    return minimum.matches() ? Optional.of(minimum.group(1).trim()) : Optional.empty();
  }

  /** The FROM and WHERE clauses of a query, where a condition finds its columns. */
  private static String rowsOf(String query) throws UnsplittableException {
    int from = SqlText.indexOf(query, FROM);
    if (from == query.length() || !SqlText.mentions(query.substring(0, from), SELECT_FIRST)) {
      throw new UnsplittableException(
          "the values to split on were not found. Give a bounding query such as SELECT MIN(id),"
              + " MAX(id) FROM t");
    }
    String rest = query.substring(from + "FROM".length());
    String rows =
        SqlText.embeddable(rest.substring(0, SqlText.indexOf(rest, AFTER_WHERE)))
            .replace(SUBSTITUTE_TOKEN, "(1 = 1)");
    int where = SqlText.indexOf(rows, WHERE);
    String condition = where < rows.length() ? rows.substring(where + "WHERE".length()) : "1 = 1";
    return rows.substring(0, where).trim() + " WHERE (" + condition.trim() + ")";
  }

  private String subquery() {
    return "(" + keepingOrder().orElse(query) + ") formwork_query";
  }

  private Optional<String> keepingOrder() {
    return SqlText.hasClause(query, ORDER_BY) ? dialect.keepingOrder(query) : Optional.of(query);
  }

  /** The quoted name of a column of the result, or else {@code written} as an expression. */
  private String resultColumn(String written) throws SQLException, UnsplittableException {
    String sql = "SELECT * FROM (" + query + ") formwork_query WHERE 1 = 0";
    List<String> labels = new ArrayList<>();
    try (PreparedStatement statement = dialect.connection.prepareStatement(sql);
        ResultSet none = statement.executeQuery()) {
      ResultColumn.of(none.getMetaData()).forEach(column -> labels.add(column.label));
    } catch (SQLException e) { // Not every query can be a subquery.
      throw UnsplittableException.after(e, dialect.connection);
    }
    String unqualified = written.replaceFirst("^\\w+\\.", "");
    return Stream.of(dialect.fold(unqualified), unqualified)
        .filter(labels::contains)
        .findFirst()
        .map(dialect::quote)
        .orElse(unqualified);
  }

  @Override
  public String toString() {
    return "the query";
  }
}
