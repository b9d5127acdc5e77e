/** What became of advice once it was applied, and which advice is kept from night to night. */
package io.jobfit.core.outcome;
