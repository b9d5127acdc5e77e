package io.jobfit.contract;

import java.net.URI;
import java.util.regex.Pattern;

/** Tells the file systems that have neither real folders nor permissions. */
public final class ObjectStores {
  private static final Pattern SCHEMES = Pattern.compile("s3[an]?|gs|wasbs?|oss|cosn|obs");

  private ObjectStores() {}

  public static boolean hold(URI address) {
    return SCHEMES.matcher(String.valueOf(address.getScheme())).matches();
  }
}
