package dev.formwork.db.internal.dialect;

import dev.formwork.db.DBRow;
import dev.formwork.db.internal.jdbc.SqlText;
import dev.formwork.db.internal.plan.SplitColumn;
import dev.formwork.db.internal.value.ArrayText;
import dev.formwork.db.internal.value.ValueKind;
import dev.formwork.db.internal.value.WallClock;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;

/** Splitting and reading in standard SQL. A database's {@link Dialect} overrides what differs. */
public interface ReadDialect extends Session {

  /** The Java type that holds a column of this type without loss. */
  default ValueKind kindOf(int jdbcType, String typeName) {
    switch (jdbcType) {
      case Types.BOOLEAN:
        return ValueKind.BOOLEAN;
      case Types.BIT: // HSQLDB's is a string of bits.
        return database() == Database.HSQLDB ? ValueKind.TEXT : ValueKind.BOOLEAN;
      case Types.JAVA_OBJECT:
        return database() == Database.H2 ? ValueKind.BYTES : ValueKind.TEXT;
      case Types.TINYINT:
      case Types.SMALLINT:
      case Types.INTEGER:
      case Types.BIGINT:
        return ValueKind.INTEGER;
      case Types.REAL:
        return ValueKind.FLOAT;
      case Types.FLOAT:
      case Types.DOUBLE:
        return ValueKind.DOUBLE;
      case Types.BINARY:
      case Types.VARBINARY:
      case Types.LONGVARBINARY:
      case Types.BLOB:
        return typeName.equalsIgnoreCase("UUID") ? ValueKind.TEXT : ValueKind.BYTES;
      default:
        return ValueKind.TEXT;
    }
  }

  /** How a {@link DBRow} reads a column of a result. */
  default ValueKind.Getter getter(ResultColumn column) throws SQLException {
    Database database = database();
    int type = column.jdbcType;
    if (type == Types.ARRAY && (database == Database.H2 || database == Database.HSQLDB)) {
      return ArrayText::read;
    }
    if (database == Database.DERBY && (type == Types.DATE || type == Types.TIMESTAMP)) {
      return type == Types.DATE ? WallClock.dates() : WallClock.timestamps();
    }
    // SQL Server's older types are spared a call that drivers before version 7.1 refuse.
    boolean datetime2 = database == Database.SQL_SERVER && column.typeName.equals("datetime2");
    return datetime2 ? WallClock.localDateTimes() : kindOf(type, column.typeName).getter;
  }

  /**
   * Other forms of a query, best first, in which the database turns into text the values that its
   * driver would change. None if the driver reads them all faithfully.
   */
  default List<String> faithfulForms(String query) throws SQLException {
    return List.of();
  }

  /** How values of {@code sql} travel to a task and back into a condition unchanged. */
  default SplitColumn splitColumn(String sql, ResultColumn column) throws SQLException {
    if (has(Trait.TIMES_AS_TEXT) && column.typeName.matches("DATE|TIME.*")) {
      return new SplitColumn(sql, "%s", getter(column));
    }
    switch (column.jdbcType) {
      case Types.NUMERIC:
      case Types.DECIMAL:
        return new SplitColumn(sql, "%s", ResultSet::getBigDecimal);
      case Types.REAL:
        return new SplitColumn(sql, "%s", ResultSet::getDouble);
      case Types.DATE:
        return SplitColumn.as(LocalDate.class, sql);
      case Types.TIME:
        return SplitColumn.as(LocalTime.class, sql);
      case Types.TIMESTAMP:
        return SplitColumn.as(LocalDateTime.class, sql);
      case Types.TIMESTAMP_WITH_TIMEZONE:
        return SplitColumn.as(OffsetDateTime.class, sql);
      default:
        return new SplitColumn(sql, "%s", getter(column));
    }
  }

  /** A user's SQL, fit to be part of a prepared statement. */
  default String embed(String written) {
    return SqlText.embeddable(written);
  }

  /** Whether a query can stand in the FROM clause of another. */
  default boolean hasDerivedTables() throws SQLException {
    // JDBC asks only about the name that a derived table needs.
    return database() != Database.UNKNOWN
        || connection().getMetaData().supportsTableCorrelationNames();
  }

  /** Whether an ordered subquery can end in {@link #onlyRowAfter}. */
  default boolean hasOffset() throws SQLException {
    switch (database()) {
      case DB2:
      case SQL_SERVER: // Its version 11 is SQL Server 2012.
        return connection().getMetaData().getDatabaseMajorVersion() >= 11;
      case ORACLE:
        return connection().getMetaData().getDatabaseMajorVersion() >= 12;
      default:
        return database() != Database.UNKNOWN;
    }
  }

  /** Ends an ordered query, so that it gives only the row after the first {@code rows}. */
  default String onlyRowAfter(long rows) {
    return has(Trait.LIMIT_CLAUSE)
        ? " LIMIT 1 OFFSET " + rows
        : " OFFSET " + rows + " ROWS FETCH NEXT 1 ROWS ONLY";
  }

  /** An ordered query in a form that keeps its order as a subquery, if there is one. */
  default Optional<String> keepingOrder(String query) {
    return has(Trait.SUBQUERY_LOSES_ORDER) ? Optional.empty() : Optional.of(query);
  }

  /** Makes the driver hold only about {@code rows} rows of the statement's result at a time. */
  default void stream(PreparedStatement statement, int rows) throws SQLException {
    try {
      statement.setFetchSize(rows);
    } catch (SQLFeatureNotSupportedException ignored) {
      // The fetch size is only a hint.
    }
  }
}
