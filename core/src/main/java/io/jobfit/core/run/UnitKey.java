package io.jobfit.core.run;

import java.io.Serializable;

/** What identifies a family or script. */
public record UnitKey(String cluster, String unitKey) implements Serializable {}
