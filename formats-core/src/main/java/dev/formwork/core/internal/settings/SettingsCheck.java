package dev.formwork.core.internal.settings;

import dev.formwork.core.internal.codec.common.WindowLimit;
import dev.formwork.core.internal.io.Allowance;
import dev.formwork.core.internal.list.FileChoice;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.InvalidJobConfException;

/** Refuses a job whose {@code formwork.*} settings have a bad value or an unknown key. */
public final class SettingsCheck {
  private static final String PREFIX = "formwork.";

  /** The prefix of keys in which Formwork passes its own state from the client to the tasks. */
  public static final String INTERNAL_PREFIX = PREFIX + "internal.";

  private static final List<Setting<?>> SHARED =
      constantsOf(Settings.class, WindowLimit.class, Allowance.class, FileChoice.class);

  private SettingsCheck() {}

  /** Checks {@code conf}. Every format calls this at submission. */
  public static void run(Configuration conf) throws InvalidJobConfException {
    for (String name : new TreeSet<>(conf.getPropsWithPrefix(PREFIX).keySet())) {
      String key = PREFIX + name;
      if (!key.startsWith(INTERNAL_PREFIX)) {
        check(conf, key, candidatesFor(name, conf));
      }
    }
  }

  private static void check(Configuration conf, String key, List<Setting<?>> candidates)
      throws InvalidJobConfException {
    for (Setting<?> setting : candidates) {
      if (setting.key.equals(key)) {
        try {
          setting.get(conf);
          return;
        } catch (IllegalArgumentException e) {
          throw new InvalidJobConfException(e.getMessage(), e);
        }
      }
    }
    throw new InvalidJobConfException(key + " is not a setting. Use one of " + candidates + ".");
  }

  private static List<Setting<?>> candidatesFor(String name, Configuration conf) {
    String module = name.substring(0, Math.max(0, name.indexOf('.')));
    Class<?> info = conf.getClassByNameOrNull("dev.formwork." + module + ".package-info");
    if (info == null || !info.isAnnotationPresent(SettingsIn.class)) {
      return SHARED;
    }
    List<Setting<?>> candidates = new ArrayList<>(SHARED);
    // The shared stages have some keys under a module's prefix, such as the charset of text.
    candidates.removeIf(setting -> !setting.key.startsWith(PREFIX + module + "."));
    candidates.addAll(constantsOf(info.getAnnotation(SettingsIn.class).value()));
    return candidates;
  }

  private static List<Setting<?>> constantsOf(Class<?>... holders) {
    List<Setting<?>> settings = new ArrayList<>();
    for (Class<?> holder : holders) {
      for (Field field : holder.getDeclaredFields()) {
        try {
          if (field.getType() == Setting.class) {
            settings.add((Setting<?>) FieldUtils.readStaticField(field, true));
          }
        } catch (IllegalAccessException e) {
          throw new LinkageError(field.toString(), e);
        }
      }
    }
    return settings;
  }
}
