package dev.formwork.multi.internal.route;

import com.google.common.collect.ImmutableSet;
import dev.formwork.core.internal.write.BaseName;
import dev.formwork.core.internal.write.ClosingCommitterFactory;
import dev.formwork.core.internal.write.OutputFiles;
import dev.formwork.core.internal.write.OutputFiles.Creation;
import dev.formwork.multi.internal.settings.Changes;
import dev.formwork.multi.internal.settings.StoredSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/**
 * The copy of a task's configuration that all files of one output share, since a copy for each
 * would fill the heap. Before a file is opened or closed, it is given that file's name and
 * settings.
 */
final class DestinationConfiguration extends JobConf implements OutputFiles.ChoosesCreation {
  /** Where formats look for the start of a file's name. Avro has a key of its own. */
  private static final ImmutableSet<String> NAME_KEYS =
      ImmutableSet.of(BaseName.KEY, "avro.mo.config.namedOutput");

  private final Map<String, String> original = new HashMap<>();
  private List<Object> lastState;
  private Map<String, String> lastChanges = Map.of();
  private Map<String, String> applied = Map.of();
  private @Nullable String baseName;
  Creation creation = Creation.AT_ONCE;

  DestinationConfiguration(Configuration task) {
    super(task);
    lastState = Changes.stateOf(task);
    task.forEach(entry -> original.put(entry.getKey(), entry.getValue()));
    OutputFiles.expectMany(this);
    ClosingCommitterFactory.install(this);
  }

  /** What {@code task} has that differs from the configuration that this was copied from. */
  Map<String, String> changesIn(Configuration task) {
    List<Object> state = Changes.stateOf(task);
    if (!state.equals(lastState)) {
      lastState = state;
      lastChanges = Changes.between(original, task);
    }
    return new HashMap<>(lastChanges);
  }

  @Override
  public Creation ofNextFile() {
    return creation;
  }

  /** Undoes the settings of the last call, and makes these. */
  void apply(Map<String, String> settings) {
    if (settings != applied) {
      Map<String, String> undo = new HashMap<>();
      applied.forEach(
          (key, value) -> undo.put(key, original.getOrDefault(key, StoredSettings.UNSET)));
      StoredSettings.apply(undo, this);
      StoredSettings.apply(settings, this);
      applied = settings;
    }
  }

  /**
   * A base name often comes from data, so <code>${name}</code> in it must not be expanded. A format
   * that copies this configuration finds it escaped as in a partition's name.
   */
  @Override
  public void set(String key, String value, @Nullable String source) {
    if (NAME_KEYS.contains(key)) {
      baseName = value;
      NAME_KEYS.forEach(each -> super.set(each, value.replace("${", "$%7B"), source));
    } else {
      super.set(key, value, source);
    }
  }

  @Override
  public @Nullable String get(String key) {
    return baseName != null && NAME_KEYS.contains(key) ? baseName : super.get(key);
  }

  @Override
  public String get(String key, String fallback) {
    return baseName != null && NAME_KEYS.contains(key) ? baseName : super.get(key, fallback);
  }
}
