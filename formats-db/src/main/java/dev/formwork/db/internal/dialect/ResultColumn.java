package dev.formwork.db.internal.dialect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** A column of a query's result, as the driver describes it. */
public final class ResultColumn {
  public final String label;
  public final int jdbcType;
  final String typeName;

  private final ResultSetMetaData result;
  private final int index;

  private ResultColumn(ResultSetMetaData result, int index) throws SQLException {
    this.label = result.getColumnLabel(index);
    this.jdbcType = result.getColumnType(index);
    this.typeName = Objects.toString(result.getColumnTypeName(index), "");
    this.result = result;
    this.index = index;
  }

  public static List<ResultColumn> of(ResultSetMetaData result) throws SQLException {
    List<ResultColumn> columns = new ArrayList<>();
    for (int index = 1; index <= result.getColumnCount(); index++) {
      columns.add(new ResultColumn(result, index));
    }
    return columns;
  }

  /** The columns of a query, which is not run. None if the driver cannot tell without that. */
  public static List<ResultColumn> of(Connection connection, String query) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      ResultSetMetaData result = statement.getMetaData();
      return result == null ? List.of() : of(result);
    } catch (SQLFeatureNotSupportedException e) {
      return List.of();
    }
  }

  /** The table that the column comes from, or empty text. Its result must still be open. */
  String table() throws SQLException {
    return Objects.toString(result.getTableName(index), "");
  }
}
