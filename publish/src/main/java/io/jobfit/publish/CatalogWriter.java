package io.jobfit.publish;

import io.jobfit.core.code.JarCode;
import io.jobfit.core.features.Features;
import io.jobfit.core.learn.TrainedModel;
import io.jobfit.store.codec.Codecs;
import io.jobfit.store.snapshot.SnapshotFiles;
import java.io.DataOutputStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;

/** Writes the snapshot's files that matchers read, each from one executor task. */
final class CatalogWriter {
  private CatalogWriter() {}

  static void write(
      Folder folder,
      JavaRDD<Features> features,
      JavaRDD<JarCode> jars,
      JavaRDD<TrainedModel> models) {
    write(
        folder,
        SnapshotFiles.FEATURES,
        features.keyBy(Features::id).mapValues(one -> Codecs.FEATURES.encode(one)));
    write(
        folder,
        SnapshotFiles.CODE,
        jars.keyBy(JarCode::hash).mapValues(one -> Codecs.JAR.encode(one)));
    write(
        folder,
        SnapshotFiles.MODELS,
        models
            .keyBy(one -> one.kind() + " " + one.name())
            .mapValues(one -> Codecs.MODEL.encode(one)));
  }

  private static void write(Folder folder, String name, JavaPairRDD<String, byte[]> values) {
    values
        .repartitionAndSortWithinPartitions(new HashPartitioner(1))
        .values()
        .foreachPartition(
            sorted -> {
              Folder.Draft file = folder.draft(name);
              try (DataOutputStream out = file.out()) {
                while (sorted.hasNext()) {
                  byte[] value = sorted.next();
                  out.writeInt(value.length);
                  out.write(value);
                }
              }
              file.commit();
            });
  }
}
