package io.jobfit.core.sitewide;

import io.jobfit.core.advice.ReportingPeriod;
import java.io.Serializable;

/**
 * What the advised site default for one type of task would have saved one family or script over a
 * period.
 */
public record SiteSaving(
    String cluster, String unitKey, String side, ReportingPeriod period, double gbSeconds)
    implements Serializable {}
