/** The machines that jobs run on: as the user declares them, or as the history shows them. */
package io.jobfit.core.cluster;
