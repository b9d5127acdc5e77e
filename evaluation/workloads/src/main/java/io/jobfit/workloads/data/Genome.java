package io.jobfit.workloads.data;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A reference genome with repeats, and short reads of it with errors. Lines of both are {@code
 * number TAB bases}. A tenth of the reads come from another organism.
 */
public final class Genome {
  public static final String REFERENCE = "reference";
  public static final String READS = "reads";
  public static final int READ_LENGTH = 48;
  private static final int CONTIGS = 150;
  private static final int CONTIG_LENGTH = 2_000;
  private static final int READS_PER_FILE = 130_000;
  private static final int REPEATS = 30;
  private static final int SEGMENT_LENGTH = 100;
  private static final double ERROR_RATE = 0.02;
  private static final String BASES = "ACGT";

  private Genome() {}

  public static void generate(DataFolder folder) throws IOException {
    List<String> contigs = contigs(folder);
    folder.write(
        REFERENCE,
        1,
        contigs.size(),
        (number, random, line) ->
            line.append(number).append('\t').append(contigs.get((int) number)));
    folder.write(
        READS,
        folder.data.filesOfMainInput(),
        folder.data.scaled(READS_PER_FILE),
        (number, random, line) -> {
          String contig = contigs.get(random.nextInt(contigs.size()));
          int start = random.nextInt(CONTIG_LENGTH - READ_LENGTH + 1);
          String read =
              random.nextInt(10) == 0
                  ? bases(READ_LENGTH, random)
                  : mutated(contig.substring(start, start + READ_LENGTH), random);
          line.append(number).append('\t').append(read);
        });
  }

  private static List<String> contigs(DataFolder folder) {
    Random random = folder.random("contigs");
    String repeats = bases(REPEATS * SEGMENT_LENGTH, random);
    Zipf families = new Zipf(REPEATS, folder.data.skew);
    List<String> contigs = new ArrayList<>();
    while (contigs.size() < folder.data.scaled(CONTIGS)) {
      StringBuilder contig = new StringBuilder();
      while (contig.length() < CONTIG_LENGTH) {
        int start = families.next(random) * SEGMENT_LENGTH;
        contig.append(
            random.nextInt(8) == 0
                ? mutated(repeats.substring(start, start + SEGMENT_LENGTH), random)
                : bases(SEGMENT_LENGTH, random));
      }
      contigs.add(contig.toString());
    }
    return contigs;
  }

  private static String bases(int length, Random random) {
    char[] bases = new char[length];
    for (int i = 0; i < length; i++) {
      bases[i] = BASES.charAt(random.nextInt(4));
    }
    return new String(bases);
  }

  private static String mutated(String original, Random random) {
    char[] bases = original.toCharArray();
    for (int i = 0; i < bases.length; i++) {
      if (random.nextDouble() < ERROR_RATE) {
        bases[i] = BASES.charAt((BASES.indexOf(bases[i]) + 1 + random.nextInt(3)) % 4);
      }
    }
    return new String(bases);
  }
}
