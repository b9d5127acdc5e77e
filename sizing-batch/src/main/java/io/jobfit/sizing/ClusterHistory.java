package io.jobfit.sizing;

import io.jobfit.core.advice.ReportingPeriod;
import io.jobfit.core.sitewide.SiteAdvice;
import io.jobfit.core.sitewide.SiteFile;
import java.io.Serializable;
import java.util.List;

/**
 * What the sweep knows of a cluster beside its survey.
 *
 * @param advised every set of site defaults that an earlier sweep advised
 */
record ClusterHistory(ReportingPeriod period, SiteFile file, List<SiteAdvice> advised)
    implements Serializable {}
