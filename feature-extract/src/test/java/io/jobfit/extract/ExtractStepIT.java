package io.jobfit.extract;

import static org.assertj.core.api.Assertions.assertThat;

import io.jobfit.core.Drift;
import io.jobfit.extract.code.Compiled;
import io.jobfit.mapreduce.code.JarCode;
import io.jobfit.mapreduce.code.UserFunction;
import io.jobfit.profilestore.ProfileStore;
import io.jobfit.store.Store;
import io.jobfit.store.testing.StoreExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(StoreExtension.class)
class ExtractStepIT {
  @Test
  void aJarIsAnalysedOnceWhateverItIsCalledAndABrokenOneIsNamed(
      Store store, SparkSession spark, @TempDir Path temp) throws IOException {
    byte[] jar =
        Compiled.jar(
            Compiled.classes(temp, "javac 17", Compiled.mapper("Words", "out.write(line, line);")));
    Path jars = Files.createDirectories(temp.resolve("jars/deep")).getParent();
    Files.write(jars.resolve("a.jar"), jar);
    Files.write(jars.resolve("deep/copy.jar"), jar);
    Files.writeString(jars.resolve("broken.jar"), "no zip");
    Files.writeString(jars.resolve("notes.txt"), "no jar");
    ExtractStep step = new ExtractStep(spark, store);

    ExtractResult first = step.run(store.heads(spark), List.of(jars.toString()), Drift.NONE);
    ExtractResult second = step.run(store.heads(spark), List.of(jars.toString()), Drift.NONE);

    assertThat(List.of(first.jarsSeen(), first.jarsAnalysed(), second.jarsAnalysed()))
        .containsExactly(3L, 2L, 0L);
    assertThat(first.unread().first())
        .singleElement()
        .asString()
        .contains("broken.jar", "not a whole jar");
    assertThat(new ProfileStore(spark, store).code().all().collect())
        .flatMap(JarCode::functions)
        .extracting(UserFunction::className)
        .containsExactly("Words");
  }
}
