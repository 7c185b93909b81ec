package dev.formwork.cli;

import static dev.formwork.cli.WrongUsage.checkUsage;
import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Lists;
import dev.formwork.cli.internal.export.CsvFields;
import dev.formwork.cli.internal.export.ExportColumns;
import dev.formwork.cli.internal.export.LineToRow;
import dev.formwork.cli.internal.job.JobRunner;
import dev.formwork.cli.internal.print.Console;
import dev.formwork.cli.internal.print.Messages;
import dev.formwork.cli.internal.read.Skips;
import dev.formwork.cli.internal.rows.ImportNotes;
import dev.formwork.cli.internal.rows.RowFormat;
import dev.formwork.cli.internal.rows.RowFormat.Kind;
import dev.formwork.core.CombiningInputFormat;
import dev.formwork.core.internal.settings.Verbatim;
import dev.formwork.core.internal.text.TypedText;
import dev.formwork.csv.CsvInputFormat;
import dev.formwork.db.DBColumn;
import dev.formwork.db.DBOutputFormat;
import dev.formwork.db.internal.commit.Outcomes;
import dev.formwork.db.internal.write.WriteSettings;
import dev.formwork.text.CombineTextInputFormat;
import dev.formwork.text.TextInputFormat;
import dev.formwork.text.internal.Escapes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.input.KeyValueLineRecordReader;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Copies rows from files to a table. */
@Command(
    name = "export",
    description = "Copy files of TSV or CSV to a table, all rows or none, as a job.")
final class ExportCommand extends Subcommand {
  @Mixin final DatabaseOptions database = new DatabaseOptions();
  @Mixin final RowFormatOptions format = new RowFormatOptions();

  @Option(names = "--table", required = true, paramLabel = "NAME", description = "The table.")
  String table;

  @Option(
      names = "--columns",
      split = ",",
      paramLabel = "NAME",
      description =
          "The column of each field. Default: those of the header or the import, or else all.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--upsert",
      split = ",",
      paramLabel = "KEY",
      description = "Update the rows that match in these columns, and add the rest.")
  List<String> upsertKeys = new ArrayList<>();

  @Option(
      names = "--update",
      split = ",",
      paramLabel = "KEY",
      description = "Update the rows that match in these columns, and add none.")
  List<String> updateKeys = new ArrayList<>();

  @Option(names = "--replace", description = "Delete the table's rows in the same transaction.")
  boolean replace;

  @Option(
      names = "--allow-empty",
      description = "Let --replace empty the table if there are no rows.")
  boolean allowEmpty;

  @Option(
      names = "--allow-cascade",
      description = "Let --replace change other tables, by ON DELETE.")
  boolean allowCascade;

  @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files, folders or globs.")
  List<Path> inputs = new ArrayList<>();

  @Override
  int run(Job job, Console console) throws Exception {
    checkUsage(!replace || upsertKeys.isEmpty(), "Give --upsert or --replace, not both");
    checkUsage(
        updateKeys.isEmpty() || (!replace && upsertKeys.isEmpty()),
        "Give --update without --upsert or --replace");
    checkUsage(
        replace || !(allowEmpty || allowCascade),
        "--allow-empty and --allow-cascade need --replace");
    Configuration conf = job.getConfiguration();
    DBOutputFormat.setOutput(
        job,
        table,
        setInput(job).stream()
            .filter(column -> !column.isGenerated())
            .map(DBColumn::getQuotedName)
            .toArray(String[]::new));
    setMode(conf);
    job.setMapperClass(LineToRow.class);
    job.setNumReduceTasks(0);

    Counters counters;
    try {
      counters = JobRunner.run(job, console);
    } catch (IOException | InterruptedException e) {
      return afterFailure(job, e, console);
    }
    long rows = counters.findCounter(LineToRow.Rows.EXPORTED).getValue();
    Skips.report(counters, rows, console);
    console.note(
        updateKeys.isEmpty()
            ? "Exported " + Messages.count(rows, "row") + "."
            : "Updated the rows that match " + Messages.count(rows, "line") + ".");
    return ExitCodes.OK;
  }

  /** Sets how the files are read, and returns the column of each field. */
  private List<DBColumn> setInput(Job job) throws IOException {
    Configuration conf = job.getConfiguration();
    addInputs(job, inputs);
    List<FileSplit> ranges =
        Lists.transform(new TextInputFormat().getSplits(job), FileSplit.class::cast);
    Set<Path> folders =
        ranges.stream()
            .map(range -> range.getPath().getParent())
            .collect(toCollection(TreeSet::new));
    RowFormat imported = ImportNotes.format(conf, folders);
    RowFormat rows = format.over(imported);
    checkUsage(rows.kind != Kind.JSON, "export reads TSV and CSV, but not JSON");
    boolean byHeader = false;
    if (rows.kind == Kind.CSV) {
      byHeader = setCsvInput(job, rows, imported.kind == Kind.CSV) && columns.isEmpty();
    } else {
      setTsvInput(job);
    }
    database.applyTo(job, formwork.environment);
    ImportNotes.applyTimeZone(conf, folders);
    return byHeader
        ? ExportColumns.chooseByHeader(conf, table, ranges)
        : ExportColumns.choose(conf, table, columns, folders);
  }

  /** Returns whether the files have a header. */
  private boolean setCsvInput(Job job, RowFormat rows, boolean imported) {
    Configuration conf = job.getConfiguration();
    if (format.header || format.noHeader || imported) {
      CsvInputFormat.setHeader(conf, rows.header);
    }
    // With no names to check, a first row of data would be dropped unnoticed.
    checkUsage(
        columns.isEmpty() || conf.get(CsvInputFormat.HEADER) != null,
        "With --columns, give --header or --no-header");
    conf.setIfUnset(CsvInputFormat.HEADER, "true");
    if (!rows.separator.isEmpty()) {
      conf.set(CsvInputFormat.SEPARATOR, rows.separator);
    }
    Verbatim.set(conf, CsvFields.NULL_TEXT, rows.nullText);
    CombiningInputFormat.setInputFormat(job, CsvInputFormat.class);
    return conf.getBoolean(CsvInputFormat.HEADER, true);
  }

  private void setTsvInput(Job job) {
    Configuration conf = job.getConfiguration();
    for (String key :
        List.of(KeyValueLineRecordReader.KEY_VALUE_SEPARATOR, TextOutputFormat.SEPARATOR)) {
      checkUsage(
          TypedText.isTab(conf, key),
          "export reads fields with tabs between them, or --format csv. Unset " + key);
    }
    boolean chosen =
        conf.get(Escapes.BOTH_WAYS.key) != null || conf.get(Escapes.IN_INPUT.key) != null;
    conf.setBoolean(LineToRow.ESCAPED, !chosen || Escapes.IN_INPUT.get(conf));
    Escapes.IN_INPUT.set(conf, false); // The mapper unescapes each field.
    job.setInputFormatClass(CombineTextInputFormat.class);
  }

  private void setMode(Configuration conf) {
    if (replace) {
      DBOutputFormat.setReplace(conf);
    } else if (!upsertKeys.isEmpty()) {
      DBOutputFormat.setUpsert(conf, upsertKeys.toArray(String[]::new));
    } else if (!updateKeys.isEmpty()) {
      DBOutputFormat.setUpdate(conf, updateKeys.toArray(String[]::new));
    }
    conf.setIfUnset(DBOutputFormat.ALLOW_EMPTY, String.valueOf(allowEmpty));
    conf.setIfUnset(DBOutputFormat.ALLOW_CASCADE, String.valueOf(allowCascade));
    conf.setIfUnset(DBOutputFormat.KEEP_IDENTITY, "true");
  }

  /** A job can be killed, or lose its master, just as it commits. Only the database knows. */
  private static int afterFailure(Job job, Exception failure, Console console) throws Exception {
    if (job.getJobID() == null || WriteSettings.DIRECT.get(job.getConfiguration())) {
      throw failure;
    }
    String outcome;
    try {
      if (DBOutputFormat.wasPublished(job)) {
        console.note(Messages.explain(failure) + " " + Outcomes.all(job));
        return ExitCodes.OK;
      }
      outcome = Outcomes.NONE;
    } catch (IOException | IllegalStateException e) {
      failure.addSuppressed(e);
      outcome = Outcomes.unknown(job);
    }
    String reason =
        Messages.explain(failure)
            .replace(Outcomes.unknown(job), "")
            .replace(Outcomes.NONE, "")
            .strip();
    Exception told =
        failure instanceof InterruptedException
            ? new InterruptedException(Outcomes.append(reason, outcome))
            : new IOException(Outcomes.append(reason, outcome));
    told.initCause(failure);
    throw told;
  }
}
