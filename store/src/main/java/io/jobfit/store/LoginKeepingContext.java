package io.jobfit.store;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hbase.spark.HBaseContext;
import org.apache.hadoop.hbase.spark.JavaHBaseContext;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * hbase-spark's context, less one habit: each task marks the current user as a proxy. In a local
 * Spark that is the driver's user, whom Hadoop would then never log in to Kerberos again.
 */
final class LoginKeepingContext extends JavaHBaseContext {
  private static final long serialVersionUID = 1L;

  private final HBaseContext context;

  LoginKeepingContext(JavaSparkContext spark, Configuration conf) {
    super(spark, conf);
    this.context = new Tasks(spark.sc(), conf);
  }

  @Override
  public HBaseContext hbaseContext() {
    return context;
  }

  private static final class Tasks extends HBaseContext {
    private static final long serialVersionUID = 1L;

    Tasks(SparkContext spark, Configuration conf) {
      super(spark, conf, null);
    }

    @Override
    public <T> void applyCreds() {}
  }
}
