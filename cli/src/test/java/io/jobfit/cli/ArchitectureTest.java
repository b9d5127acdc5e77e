package io.jobfit.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
  private static final String SPARK = "org.apache.spark..";
  private static final String HBASE = "org.apache.hadoop.hbase..";
  private static final String HADOOP = "org.apache.hadoop..";

  private static final JavaClasses JOBFIT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .withImportOption(
              location -> !location.contains("/workloads/") && !location.contains("-tests.jar"))
          .importPackages("io.jobfit");

  @Test
  void theContractNeedsOnlyJava() {
    classes()
        .that()
        .resideInAPackage("io.jobfit.contract..")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("io.jobfit.contract..", "java..", "org.jspecify..")
        .check(JOBFIT);
  }

  /** What each module may use, beside itself and the contract. */
  @ParameterizedTest
  @CsvSource({
    "core, ''",
    "mapreduce, core",
    "dag, core",
    "spark, core|dag",
    "tez, core|dag",
    "store, core",
    "ingest, core|store",
    "sizing, core|store",
    "publish, core|store",
    "profilestore, core|store|mapreduce",
    "extract, core|store|mapreduce|profilestore",
    "training, core|store|mapreduce|profilestore",
    "matching, core|store|mapreduce|profilestore"
  })
  void aModuleUsesOnlyWhatItMay(String module, String allowed) {
    noClasses()
        .that()
        .resideInAPackage("io.jobfit." + module + "..")
        .should()
        .dependOnClassesThat()
        .haveNameMatching("io\\.jobfit\\.(?!(contract|" + module + "|" + allowed + ")\\.).*")
        .check(JOBFIT);
  }

  @Test
  void theCoreAndTheEnginesArePlainJava() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "io.jobfit.core..",
            "io.jobfit.mapreduce..",
            "io.jobfit.dag..",
            "io.jobfit.spark..",
            "io.jobfit.tez..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(SPARK, HADOOP, "scala..")
        .check(JOBFIT);
  }

  @Test
  void onlyTheStoresSpeakToHBase() {
    noClasses()
        .that()
        .resideOutsideOfPackages("io.jobfit.store", "io.jobfit.profilestore")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(HBASE)
        .check(JOBFIT);
  }

  @Test
  void readersCodecsAndCommandsImportNeitherSparkNorHBase() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "io.jobfit.ingest.*..",
            "io.jobfit.extract.*..",
            "io.jobfit.store.codec",
            "io.jobfit.store.row",
            "io.jobfit.store.snapshot",
            "io.jobfit.cli",
            "io.jobfit.cli.output",
            "io.jobfit.cli.options",
            "io.jobfit.cli.cost",
            "io.jobfit.cli.nightly",
            "io.jobfit.cli.question",
            "io.jobfit.cli.sizing",
            "io.jobfit.cli.matching",
            "io.jobfit.cli.profiling")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(SPARK, HBASE)
        .check(JOBFIT);
  }

  @Test
  void nothingIsStoredByJavaSerialization() {
    noClasses()
        .that()
        .resideInAnyPackage("io.jobfit.store..", "io.jobfit.publish..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(ObjectInputStream.class, ObjectOutputStream.class)
        .check(JOBFIT);
  }

  @Test
  void modulesHaveNoCycles() {
    slices().matching("io.jobfit.(*)..").should().beFreeOfCycles().check(JOBFIT);
  }
}
