package io.jobfit.testbed.sample;

import org.apache.hadoop.io.Text;

/** One line of a web server's log. */
record Click(long second, String visitor, String page, int status, int bytes, String browser) {
  static Click parse(Text line) {
    String[] fields = line.toString().split("\t", -1);
    return new Click(
        Long.parseLong(fields[0]),
        fields[1],
        fields[2],
        Integer.parseInt(fields[3]),
        Integer.parseInt(fields[4]),
        fields[5]);
  }

  String line() {
    return second + "\t" + visitor + "\t" + page + "\t" + status + "\t" + bytes + "\t" + browser;
  }
}
