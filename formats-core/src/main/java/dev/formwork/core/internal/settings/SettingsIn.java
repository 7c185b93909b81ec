package dev.formwork.core.internal.settings;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * On the package {@code dev.formwork.MODULE}, names the classes whose constants are the settings
 * under {@code formwork.MODULE.}. A {@code ServiceLoader} file would be easily lost when users
 * merge jars, and valid settings would then be refused.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface SettingsIn {
  Class<?>[] value();
}
