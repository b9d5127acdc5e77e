package io.jobfit.store.export;

import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;

/** One of the lines or cells of a result, by its place from 0. */
public record Part<T>(T whole, int number) {
  public static <T> JavaRDD<Part<T>> of(JavaRDD<T> wholes, Function<T, List<?>> parts) {
    return wholes.flatMap(whole -> all(whole, parts.call(whole)));
  }

  public static <T> Iterator<Part<T>> all(T whole, List<?> parts) {
    return IntStream.range(0, parts.size()).mapToObj(i -> new Part<>(whole, i)).iterator();
  }
}
