package io.jobfit.publish.format;

import com.google.common.collect.PeekingIterator;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Predicate;

/** Takes the items that come next, as long as they belong together. */
public record Prefix<T>(PeekingIterator<T> items, Predicate<T> belongs) implements Iterator<T> {
  @Override
  public boolean hasNext() {
    return items.hasNext() && belongs.test(items.peek());
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return items.next();
  }
}
