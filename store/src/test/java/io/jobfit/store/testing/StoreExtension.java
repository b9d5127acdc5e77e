package io.jobfit.store.testing;

import com.holdenkarau.spark.testing.SparkSessionProvider;
import io.jobfit.mapreduce.testing.MapReduceOnly;
import io.jobfit.store.SparkSessions;
import io.jobfit.store.Store;
import io.jobfit.store.StoreLocation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * One embedded store and one Spark session for all tests of a JVM. With {@code
 * ExtendWith(StoreExtension.class)}, a test or its constructor may take a {@link Store}, a {@link
 * SparkSession} and a {@link JavaSparkContext}, and closes none of them. The store is emptied
 * before each test.
 *
 * <p>A module needs four test dependencies for it: this test-jar, jobfit-mapreduce's,
 * spark-testing-base and hive-common, the last two as in store/pom.xml.
 */
public final class StoreExtension implements BeforeEachCallback, ParameterResolver {

  private record Shared(Path folder, Store store, SparkSession spark) implements AutoCloseable {
    static Shared start() {
      try {
        Path folder = Files.createTempDirectory("jobfit store ");
        Store store = Store.open(new StoreLocation.Folder(folder), MapReduceOnly.ENGINES);
        System.setProperty("jobfit.test.key", folder.resolve("scratch/key.pem").toString());
        SparkSession spark = SparkSessions.start();
        SparkSessionProvider._sparkSession_$eq(spark);
        return new Shared(folder, store, spark);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() throws IOException {
      spark.stop();
      store.close();
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private static Shared shared(ExtensionContext context) {
    return context
        .getRoot()
        .getStore(ExtensionContext.Namespace.GLOBAL)
        .getOrComputeIfAbsent(Shared.class, type -> Shared.start(), Shared.class);
  }

  @Override
  public void beforeEach(ExtensionContext context) throws Exception {
    empty(shared(context).store());
  }

  /** Deletes every row of every table. */
  public static void empty(Store store) throws IOException, InterruptedException {
    try (Admin admin = store.connection().getAdmin()) {
      for (TableName name : admin.listTableNames()) {
        try (Table table = store.connection().getTable(name);
            ResultScanner rows = table.getScanner(new Scan())) {
          List<Delete> deletes = new ArrayList<>();
          rows.forEach(row -> deletes.add(new Delete(row.getRow())));
          table.delete(deletes);
        }
      }
    }
    // A delete also hides what is put in the same millisecond.
    Thread.sleep(2);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return List.of(Store.class, SparkSession.class, JavaSparkContext.class)
        .contains(parameter.getParameter().getType());
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    Shared shared = shared(context);
    Class<?> type = parameter.getParameter().getType();
    if (type == Store.class) {
      return shared.store();
    }
    return type == SparkSession.class
        ? shared.spark()
        : JavaSparkContext.fromSparkContext(shared.spark().sparkContext());
  }
}
