/**
 * What runs have used and what that costs, by team and by day, with what advice has saved or could.
 */
package io.jobfit.core.cost;
