/**
 * Advice for a cluster's site file: the containers, heaps and sort buffer that jobs inherit. Each
 * family or script is judged alone, and the judgements add up in any order.
 */
package io.jobfit.core.sitewide;
