package dev.formwork.multi.internal.settings;

import com.google.common.base.Equivalence;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/** Finds what other code sets in a configuration. */
public final class Changes {
  private static final Method VALUES = getter("getProps");
  private static final Method SET_IN_CODE = getter("getOverlay");

  private final Configuration conf;
  private final Configuration before;

  public Changes(Configuration conf) {
    this.conf = conf;
    this.before = new Configuration(conf);
  }

  /**
   * The keys that were set or unset since this was made. One that was set to its default counts,
   * because some code asks whether a key was set at all.
   */
  public Map<String, String> since() {
    Map<String, String> values = new HashMap<>();
    before.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
    Map<String, String> changed = between(values, conf);
    for (Map.Entry<String, String> entry : conf) {
      String key = entry.getKey();
      if (!Configuration.isDeprecated(key)
          && !Arrays.equals(conf.getPropertySources(key), before.getPropertySources(key))) {
        changed.put(key, entry.getValue());
      }
    }
    return changed;
  }

  /**
   * The values in {@code now} that differ from those {@code before}, and the keys that it lacks.
   */
  public static Map<String, String> between(Map<String, String> before, Configuration now) {
    Map<String, String> changed = new TreeMap<>();
    int kept = 0;
    for (Map.Entry<String, String> entry : now) {
      String old = before.get(entry.getKey());
      kept += old == null ? 0 : 1;
      if (!entry.getValue().equals(old)) {
        changed.put(entry.getKey(), entry.getValue());
      }
    }
    if (kept < before.size()) {
      before.keySet().stream()
          .filter(key -> now.getRaw(key) == null)
          .forEach(key -> changed.put(key, StoredSettings.UNSET));
    }
    changed.keySet().removeIf(Configuration::isDeprecated);
    return changed;
  }

  /**
   * What tells one state of {@code conf} from another, and is far quicker to compare than its
   * thousand entries: the table that holds them, which a reload replaces, its size, the names of
   * its files, and what was set in code. Hadoop has no public way to tell of a change.
   */
  public static List<Object> stateOf(Configuration conf) {
    try {
      return List.of(
          Equivalence.identity().wrap(VALUES.invoke(conf)),
          conf.size(),
          conf.toString(),
          new HashMap<>((Properties) SET_IN_CODE.invoke(conf)));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("The task's settings could not be read.", e);
    }
  }

  private static Method getter(String name) {
    try {
      Method method = Configuration.class.getDeclaredMethod(name);
      method.setAccessible(true);
      return method;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("This Hadoop's Configuration lacks the method " + name, e);
    }
  }
}
