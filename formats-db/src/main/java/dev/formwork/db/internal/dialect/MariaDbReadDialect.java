package dev.formwork.db.internal.dialect;

import dev.formwork.db.DBConfiguration;
import dev.formwork.db.internal.jdbc.Jdbc;
import dev.formwork.db.internal.jdbc.SqlText;
import dev.formwork.db.internal.plan.SplitColumn;
import dev.formwork.db.internal.value.ValueKind;
import dev.formwork.db.internal.value.WallClock;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** What differs in reading from MariaDB and MySQL. */
public interface MariaDbReadDialect extends ReadDialect {
  Pattern BINARY =
      Pattern.compile(
          "(?i)\\w*(binary|blob|geometry|point|linestring|polygon|vector)\\w*\\b.*|bit\\b.*");
  Pattern TEMPORAL = Pattern.compile("DATE|TIME|DATETIME|TIMESTAMP");
  Pattern ORDER_BY = SqlText.keywords("ORDER BY");
  Pattern LIMIT = SqlText.keywords("LIMIT|FETCH");

  /** Starts the label of a FLOAT that travels as a double. */
  String WIDENED = "formwork_float_";

  /**
   * A TIMESTAMP as the session's clock shows it. When clocks go back an hour comes twice, and the
   * same text would be read back as the other instant. That value gets its offset from UTC.
   */
  String INSTANT =
      ("CONCAT(%1$s, IF(ABS(UNIX_TIMESTAMP(CAST(%1$s AS CHAR)) - UNIX_TIMESTAMP(%1$s)) > 1,"
              + " CONCAT(IF(@offset < 0, '', '+'), TIME_FORMAT(SEC_TO_TIME(@offset), '%%H:%%i')), ''))")
          .replace(
              "@offset", "TIMESTAMPDIFF(SECOND, '1970-01-01', %1$s) - FLOOR(UNIX_TIMESTAMP(%1$s))");

  @Override
  default ValueKind.Getter getter(ResultColumn column) throws SQLException {
    if (column.label.startsWith(WIDENED)) {
      return ValueKind.FLOAT.getter;
    }
    // A time comes here only from a statement that faithfulForms cannot wrap.
    if (column.jdbcType != Types.TIMESTAMP || isMySqlDriver()) {
      return ReadDialect.super.getter(column);
    }
    ValueKind.Getter valid = WallClock.timestamps();
    return (row, index) -> {
      String shown = row.getString(index);
      return shown == null || shown.contains("-00") ? shown : valid.get(row, index);
    };
  }

  /**
   * The server stores dates that no calendar has, and times below zero, and each driver changes
   * some. It prints six digits of a FLOAT, if the URL turns the binary protocol off. The first form
   * takes columns of any names, and the second servers with no WITH.
   */
  @Override
  default List<String> faithfulForms(String query) throws SQLException {
    List<ResultColumn> columns = ResultColumn.of(connection(), query);
    if (columns.stream().noneMatch(column -> isTemporal(column) || column.jdbcType == Types.REAL)) {
      return List.of();
    }
    StringJoiner numbered = new StringJoiner(", ");
    StringJoiner byNumber = new StringJoiner(", ");
    StringJoiner byLabel = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      String selection = selection(columns.get(i), i);
      numbered.add("c" + i);
      byNumber.add(String.format(selection, "c" + i));
      byLabel.add(String.format(selection, quote(columns.get(i).label)));
    }
    String rows = SqlText.hasClause(query, ORDER_BY) ? keepingOrder(query).orElseThrow() : query;
    return List.of(
        String.format(
            "WITH formwork_rows (%s) AS (%s) SELECT %s FROM formwork_rows",
            numbered, rows, byNumber),
        String.format("SELECT %s FROM (%s) formwork_rows", byLabel, rows));
  }

  private static String selection(ResultColumn column, int index) {
    if (column.jdbcType == Types.REAL) {
      return "%s * 1e0 AS " + WIDENED + index;
    }
    if (column.typeName.equals("TIMESTAMP")) {
      return INSTANT;
    }
    return isTemporal(column) ? "CAST(%s AS CHAR)" : "%s";
  }

  @Override
  default SplitColumn splitColumn(String sql, ResultColumn column) throws SQLException {
    if (column.typeName.equals("TIMESTAMP")) {
      // It is compared in the session's time zone, where an hour can come twice.
      return new SplitColumn("UNIX_TIMESTAMP(" + sql + ")", "%s", ResultSet::getBigDecimal);
    }
    if (column.typeName.matches("BIT|BOOLEAN|YEAR|BIGINT UNSIGNED")) {
      return new SplitColumn(sql, "%s + 0", ResultSet::getBigDecimal);
    }
    if (column.jdbcType == Types.REAL || column.jdbcType == Types.DOUBLE) {
      return new SplitColumn(sql, "%s + 0e0", ResultSet::getDouble);
    }
    return isTemporal(column)
        ? new SplitColumn(sql, "CAST(%s AS CHAR)", ResultSet::getString)
        : ReadDialect.super.splitColumn(sql, column);
  }

  private static boolean isTemporal(ResultColumn column) {
    return TEMPORAL.matcher(column.typeName).matches();
  }

  private boolean isMySqlDriver() throws SQLException {
    return connection().getMetaData().getDriverName().startsWith("MySQL");
  }

  /** A subquery's ORDER BY is dropped unless it has a limit. */
  @Override
  default Optional<String> keepingOrder(String query) {
    return Optional.of(
        SqlText.hasClause(query, LIMIT) ? query : query + " LIMIT " + Long.MAX_VALUE);
  }

  @Override
  default void stream(PreparedStatement statement, int rows) throws SQLException {
    // The server gives up on a client that takes no rows for a minute, as a slow mapper may.
    Jdbc.update(connection(), "SET SESSION net_write_timeout = 86400");
    statement.setFetchSize(isMySqlDriver() ? Integer.MIN_VALUE : rows);
  }

  /** The catalog gives names in lower case, and the drivers in upper case. */
  @Override
  default ValueKind kindOf(int jdbcType, String typeName) {
    if (BINARY.matcher(typeName).matches()) {
      return ValueKind.BYTES;
    }
    if (typeName.equals("tinyint(1)")) {
      return ValueKind.FLAG;
    }
    if (typeName.equals("BIGINT UNSIGNED")) {
      return ValueKind.TEXT;
    }
    if (typeName.matches("(?i)year\\b.*")) {
      return ValueKind.YEAR;
    }
    if (typeName.startsWith("float")) {
      return ValueKind.FLOAT;
    }
    ValueKind kind = ReadDialect.super.kindOf(jdbcType, typeName);
    return kind == ValueKind.BOOLEAN ? ValueKind.FLAG : kind;
  }

  /**
   * The options under which values travel in binary, if {@code conf} names such a database. As text
   * a FLOAT has only six digits, and the server takes a bundle in four times as slowly.
   */
  static Properties binaryValues(Configuration conf) {
    String url = conf.get(DBConfiguration.URL_PROPERTY, "");
    Properties options = new Properties();
    if (url.startsWith("jdbc:mariadb:") || url.startsWith("jdbc:mysql:")) {
      options.setProperty("useServerPrepStmts", "true");
    }
    return options;
  }
}
