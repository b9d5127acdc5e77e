package io.jobfit.store;

import java.io.IOException;
import javax.servlet.FilterChain;
import javax.servlet.http.HttpFilter;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;

/**
 * Refuses every request. The master and workers of a {@code local-cluster} serve their pages, with
 * the executors' logs and a button that kills the run, even when Spark's UI is off.
 */
public final class ClosedUiFilter extends HttpFilter {
  private static final long serialVersionUID = 1;

  @Override
  protected void doFilter(
      HttpServletRequest request, HttpServletResponse response, FilterChain chain)
      throws IOException {
    response.sendError(HttpServletResponse.SC_FORBIDDEN);
  }
}
