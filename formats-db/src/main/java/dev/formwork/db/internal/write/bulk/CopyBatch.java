package dev.formwork.db.internal.write.bulk;

import dev.formwork.db.internal.dialect.Column;
import dev.formwork.db.internal.dialect.Table;
import dev.formwork.db.internal.value.Parameter;
import dev.formwork.db.internal.write.RowBatch;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Sends rows by PostgreSQL's COPY, but by INSERT those that COPY might store otherwise. */
public final class CopyBatch implements RowBatch {
  private final CopyApi api;
  private final String sql;
  private final CopyText[] columns;
  private final RowBatch inserts;
  private final BackgroundSend background = new BackgroundSend();
  private StringBuilder text = new StringBuilder();
  private StringBuilder sent = new StringBuilder();

  public CopyBatch(CopyApi api, Table table, List<Column> columns, RowBatch inserts) {
    this.api = api;
    this.sql = "COPY " + table.withColumns(columns) + " FROM STDIN";
    this.columns = columns.stream().map(c -> CopyText.of(c.type)).toArray(CopyText[]::new);
    this.inserts = inserts;
  }

  @Override
  public boolean add(Parameter[] row) throws SQLException {
    int rowStart = text.length();
    for (int i = 0; i < row.length; i++) {
      if (!columns[i].append(row[i], text)) {
        text.setLength(rowStart);
        return inserts.add(row);
      }
      text.append(i == row.length - 1 ? '\n' : '\t');
    }
    return 2L * text.length() >= FULL;
  }

  @Override
  public void send() throws SQLException {
    sendInsertsAndTakeText();
    copy();
  }

  @Override
  public void sendAndCommit(Connection committing) throws SQLException {
    sendInsertsAndTakeText();
    background.startAndCommit(this::copy, committing);
  }

  private void sendInsertsAndTakeText() throws SQLException {
    background.await();
    inserts.send();
    StringBuilder emptied = sent;
    emptied.setLength(0);
    sent = text;
    text = emptied;
  }

  private void copy() throws SQLException {
    if (sent.length() > 0) {
      api.copy(sql, sent);
    }
  }
}
