package dev.formwork.db.internal.write;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.formwork.core.internal.settings.Verbatim;
import dev.formwork.db.DBConfiguration;
import dev.formwork.db.internal.dialect.Column;
import dev.formwork.db.internal.dialect.Dialect;
import dev.formwork.db.internal.dialect.Table;
import dev.formwork.db.internal.dialect.write.KeyedStatements;
import dev.formwork.db.internal.jdbc.SqlText;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The table that a job writes, with its columns and mode, and the statements that change it. */
public final class Target {
  private final Dialect dialect;
  public final Table table;
  public final List<Column> definitions;
  public final WriteMode mode;
  public final List<String> keys;

  /** What stands between the columns and the rows of an INSERT. */
  public final String identityClause;

  /** Looks up what {@code conf} names, and readies the connection to write it. */
  public Target(Dialect dialect, Configuration conf) throws SQLException {
    this.dialect = dialect;
    this.table = Table.require(dialect, nameIn(conf));
    this.definitions = columnsOf(table, conf);
    this.mode = WriteSettings.MODE.get(conf);
    this.keys = mode.matchesKeys() ? keysOf(conf) : List.of();
    this.identityClause =
        WriteSettings.KEEP_IDENTITY.get(conf) && mode != WriteMode.UPDATE
            ? dialect.overrideIdentity(table, definitions)
            : "";
  }

  public static String nameIn(Configuration conf) {
    return Verbatim.get(conf, DBConfiguration.OUTPUT_TABLE_NAME_PROPERTY, "").trim();
  }

  /** The fields as the job names them, or as many nulls as it writes of the first columns. */
  public static String[] fieldsIn(Configuration conf) {
    String names = Verbatim.get(conf, DBConfiguration.OUTPUT_FIELD_NAMES_PROPERTY, "");
    return names.isEmpty()
        ? new String[new DBConfiguration(conf).getOutputFieldCount()]
        : SqlText.split(names, ',').toArray(new String[0]);
  }

  /** Formats each of {@code names}, and joins the results. */
  public static String each(List<String> names, String format, String separator) {
    return names.stream().map(name -> String.format(format, name)).collect(joining(separator));
  }

  private static List<Column> columnsOf(Table table, Configuration conf) throws SQLException {
    String[] fields = fieldsIn(conf);
    if (fields.length > 0 && fields[0] != null) {
      return table.requireColumns(List.of(fields));
    }
    if (fields.length < 1 || fields.length > table.columns.size()) {
      throw new SQLException(
          "the job writes " + fields.length + " fields, and the columns are " + table.columns);
    }
    return table.columns.subList(0, fields.length);
  }

  private List<String> keysOf(Configuration conf) throws SQLException {
    String names =
        WriteSettings.UPSERT_KEYS
            .get(conf)
            .orElseThrow(
                () ->
                    new SQLException("matching rows needs keys. Set " + WriteSettings.UPSERT_KEYS));
    List<String> found = Column.quotedNames(table.requireColumns(SqlText.split(names, ',')));
    if (!columns().containsAll(found)) {
      throw new SQLException("the keys " + names + " must be among the fields written");
    }
    if (mode == WriteMode.UPDATE && found.containsAll(columns())) {
      throw new SQLException("an update needs a field to change beside its keys " + names);
    }
    return found;
  }

  /** The quoted names of the columns written. */
  public List<String> columns() {
    return Column.quotedNames(definitions);
  }

  public String columnList() {
    return String.join(", ", columns());
  }

  public List<String> nonKeys() {
    return columns().stream().filter(column -> !keys.contains(column)).collect(toList());
  }

  /** An INSERT of {@code rows}, a query or a VALUES clause. */
  public String insert(String rows) {
    return table.insert(definitions, identityClause + rows);
  }

  /** The one statement that stores {@code rows} in the job's mode, if the database has one. */
  public Optional<String> store(String rows) throws SQLException {
    if (!mode.matchesKeys()) {
      return Optional.of(insert(rows));
    }
    return mode == WriteMode.UPSERT
        ? KeyedStatements.of(dialect).upsert(this, rows)
        : Optional.empty();
  }

  /** An UPDATE of one row, whose parameters are the {@link #nonKeys} and then the keys. */
  public String updateOne() {
    String values =
        nonKeys().isEmpty() ? each(keys, "%1$s = %1$s", ", ") : each(nonKeys(), "%s = ?", ", ");
    return "UPDATE " + table.sql() + " SET " + values + " WHERE " + each(keys, "%s = ?", " AND ");
  }

  /** The statements that store the rows of {@code staging} that meet {@code condition}. */
  public List<String> publish(String staging, String condition) throws SQLException {
    return mode.matchesKeys()
        ? KeyedStatements.of(dialect).publish(this, staging, condition)
        : List.of(insert("SELECT " + columnList() + " FROM " + staging + " WHERE " + condition));
  }

  public String deleteAll() {
    return "DELETE FROM " + table.sql();
  }
}
