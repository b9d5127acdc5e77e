package io.jobfit.store.row;

import java.io.Serializable;

/** A family, the subject that it is tuned with, and the name of its latest run. */
public record FamilyName(String cluster, String unitKey, String family, String jobName)
    implements Serializable {}
