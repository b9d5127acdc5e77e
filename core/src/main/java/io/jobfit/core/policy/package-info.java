/** What the user wants from tuning, and what it may and may not touch. */
package io.jobfit.core.policy;
