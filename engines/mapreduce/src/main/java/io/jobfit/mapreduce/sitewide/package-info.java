/**
 * Candidates for {@code mapred-site.xml}: the containers, heaps and sort buffer that jobs inherit.
 */
package io.jobfit.mapreduce.sitewide;
