package io.jobfit.profilestore;

import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.mapreduce.codec.MapReduceCodecs;
import io.jobfit.store.Keys;
import io.jobfit.store.Schema;
import io.jobfit.store.SparkTables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.client.Mutation;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** The {@code code} table: a row for each function of a jar, and one for the jar itself. */
public record CodeTable(SparkTables tables) {
  /** The jars that were saved to their end. */
  public JavaRDD<JarCode> all() {
    return tables
        .scan(
            Schema.CODE,
            new Scan(),
            row -> new Tuple2<>(Keys.parts(row.getRow()).get(0), row.value()))
        .mapToPair(row -> row)
        .groupByKey()
        .values()
        .flatMap(rows -> jar(rows).stream().iterator());
  }

  /** A jar's own row is written last. The jars are read twice, so persist them. */
  public void save(JavaRDD<JarCode> jars) {
    tables.mutate(
        Schema.CODE,
        jars.flatMap(
            jar ->
                jar.functions().stream()
                    .<Mutation>map(
                        function ->
                            Schema.put(
                                Keys.texts(
                                    jar.hash(), function.className(), function.role().name()),
                                MapReduceCodecs.FUNCTION.encode(function)))
                    .iterator()));
    tables.mutate(
        Schema.CODE,
        jars.map(
            jar ->
                Schema.put(
                    Keys.texts(jar.hash()),
                    MapReduceCodecs.JAR.encode(jar.withFunctions(List.of())))));
  }

  private static Optional<JarCode> jar(Iterable<byte[]> rows) {
    JarCode jar = null;
    List<UserFunction> functions = new ArrayList<>();
    for (byte[] row : rows) {
      if (MapReduceCodecs.JAR.wrote(row)) {
        jar = MapReduceCodecs.JAR.decode(row);
      } else {
        functions.add(MapReduceCodecs.FUNCTION.decode(row));
      }
    }
    functions.sort(Comparator.comparing(UserFunction::className).thenComparing(UserFunction::role));
    return Optional.ofNullable(jar).map(whole -> whole.withFunctions(functions));
  }
}
