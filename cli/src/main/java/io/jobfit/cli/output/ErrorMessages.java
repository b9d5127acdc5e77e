package io.jobfit.cli.output;

import io.jobfit.contract.UserText;
import io.jobfit.core.BadInputException;
import io.jobfit.store.security.KerberosLogin;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Says in one line what went wrong, however deep Spark or HBase have wrapped it. */
public final class ErrorMessages {
  private ErrorMessages() {}

  public static String describe(Throwable failure) {
    Optional<String> login = KerberosLogin.explain(failure);
    if (login.isPresent()) {
      return firstLine(login.get());
    }
    List<Throwable> causes = new ArrayList<>();
    for (Throwable e = failure; e != null && !causes.contains(e); e = e.getCause()) {
      if (e instanceof BadInputException) {
        return oneLine(e);
      }
      if (e instanceof OutOfMemoryError) {
        return "Out of memory. Give it a larger heap, for example with JOBFIT_HEAP=4g.";
      }
      causes.add(e);
    }
    Throwable root = causes.get(causes.size() - 1);
    if (root instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    }
    if (root instanceof NoSuchFileException missing) {
      return missing.getFile() + ": no such file or folder";
    }
    String kind =
        root.getClass() == IOException.class ? "" : root.getClass().getSimpleName() + ": ";
    return kind + oneLine(root) + " (--verbose shows more)";
  }

  public static String oneLine(Throwable e) {
    return firstLine(String.valueOf(e.getMessage()));
  }

  private static String firstLine(String text) {
    return Text.plain(UserText.withoutLogins(text.strip().lines().findFirst().orElse("")));
  }
}
