/** What is wrong with a job's runs, what that costs, and what would fix it. */
package io.jobfit.core.findings;
