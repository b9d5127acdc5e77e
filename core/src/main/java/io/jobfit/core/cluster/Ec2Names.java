package io.jobfit.core.cluster;

import io.jobfit.core.text.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How EC2 names its types. Real ones differ by a letter, so no catalogue can tell a typo. */
public final class Ec2Names {
  private static final Pattern WELL_FORMED =
      Pattern.compile("[a-z]+\\d[\\w-]*\\.(nano|micro|small|medium|\\d*x*large|metal[\\w-]*)");
  private static final Pattern FAMILY_AND_SIZE =
      Pattern.compile("([a-z]+\\d[a-z]*?)(?:[-._, ]+|(?=\\d*x?la))(\\d*)[a-z -]+\\.?");

  private Ec2Names() {}

  public static boolean isWellFormed(String name) {
    return WELL_FORMED.matcher(name.toLowerCase(Locale.ROOT)).matches();
  }

  /** The name that a typo likely meant. Empty if it is well formed, or nothing like EC2's. */
  static Optional<String> meantBy(String name) {
    Matcher parts = FAMILY_AND_SIZE.matcher(name.toLowerCase(Locale.ROOT));
    if (isWellFormed(name) || !parts.matches()) {
      return Optional.empty();
    }
    String family = parts.group(1) + ".";
    return Spelling.nearest(name, List.of(family + parts.group(2) + "xlarge", family + "large"));
  }
}
