package dev.formwork.db.internal.dialect;

import dev.formwork.db.internal.plan.SplitColumn;
import dev.formwork.db.internal.value.Binder;
import dev.formwork.db.internal.value.ValueKind;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.Objects;

/** What differs in Oracle. */
final class OracleDialect extends Dialect {
  /** The driver's own numbers for these types. */
  private static final int BINARY_FLOAT = 100;

  private static final int BINARY_DOUBLE = 101;

  OracleDialect(Connection connection) throws SQLException {
    super(connection);
  }

  @Override
  public ValueKind kindOf(int jdbcType, String typeName) {
    switch (jdbcType) {
      case BINARY_FLOAT:
        return ValueKind.FLOAT;
      case BINARY_DOUBLE:
        return ValueKind.DOUBLE;
      case Types.FLOAT:
        return ValueKind.TEXT; // A decimal of up to 38 digits.
      default:
        return super.kindOf(jdbcType, typeName);
    }
  }

  @Override
  public ValueKind.Getter getter(ResultColumn column) throws SQLException {
    if (!isZoned(column)) {
      return super.getter(column);
    }
    return (row, index) -> Objects.toString(row.getObject(index, OffsetDateTime.class), null);
  }

  @Override
  public SplitColumn splitColumn(String sql, ResultColumn column) throws SQLException {
    return isZoned(column)
        ? SplitColumn.as(OffsetDateTime.class, sql)
        : super.splitColumn(sql, column);
  }

  private static boolean isZoned(ResultColumn column) {
    return column.jdbcType == Binder.ORACLE_ZONED || column.jdbcType == Binder.ORACLE_LOCALLY_ZONED;
  }
}
