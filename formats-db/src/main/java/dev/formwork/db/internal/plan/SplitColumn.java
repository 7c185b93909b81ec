package dev.formwork.db.internal.plan;

import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.ResultColumn;
import dev.formwork.db.internal.value.ValueKind;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;

/** A column or expression that splits compare with their bounds. */
public final class SplitColumn {
  final String sql;
  private final String selection;
  private final ValueKind.Getter getter;

  /** {@code selection} is a format that turns a value of {@code sql} into what the getter reads. */
  public SplitColumn(String sql, String selection, ValueKind.Getter getter) {
    this.sql = sql;
    this.selection = selection;
    this.getter = getter;
  }

  /** A column whose values the driver converts to {@code type}. */
  public static SplitColumn as(Class<?> type, String sql) {
    return new SplitColumn(sql, "%s", (row, column) -> row.getObject(column, type));
  }

  /** Asks the database for the type of {@code sql} among {@link SplitKey#rows}. */
  static SplitColumn probe(Dialect dialect, String sql, String rows) throws SQLException {
    String query = "SELECT " + sql + " FROM " + rows + " AND 1 = 0";
    try (PreparedStatement statement = dialect.connection.prepareStatement(query);
        ResultSet none = statement.executeQuery()) {
      return dialect.splitColumn(sql, ResultColumn.of(none.getMetaData()).get(0));
    }
  }

  /** What to select for {@link #read}, where the column's value goes by {@code alias}. */
  String select(String alias) {
    return String.format(selection, alias);
  }

  Bound read(ResultSet row, int column) throws SQLException {
    return Bound.of(getter.get(row, column));
  }
}
