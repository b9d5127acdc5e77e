package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Pages;
import java.io.IOException;
import java.util.Iterator;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.KeyValueTextInputFormat;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** Finds the links in wiki pages, and lists the other pages that link to each. */
final class LinkGraph {
  private static final Pattern LINK = Pattern.compile("\\[\\[([^\\]|]+)[^\\]]*]]");

  private LinkGraph() {}

  static void define(JobConf job, Folders folders) {
    FileInputFormat.addInputPath(job, folders.input(Pages.INPUT));
    job.setInputFormat(KeyValueTextInputFormat.class);
    job.setMapperClass(LinkMapper.class);
    job.setReducerClass(BacklinkReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
  }

  static final class LinkMapper extends MapReduceBase implements Mapper<Text, Text, Text, Text> {
    private final Text target = new Text();

    @Override
    public void map(Text page, Text text, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      Matcher links = LINK.matcher(text.toString());
      while (links.find()) {
        target.set(links.group(1));
        if (!target.equals(page)) {
          out.collect(target, page);
        }
      }
    }
  }

  static final class BacklinkReducer extends MapReduceBase
      implements Reducer<Text, Text, Text, Text> {
    @Override
    public void reduce(
        Text page, Iterator<Text> sources, OutputCollector<Text, Text> out, Reporter reporter)
        throws IOException {
      Set<String> distinct = new TreeSet<>();
      while (sources.hasNext()) {
        distinct.add(sources.next().toString());
      }
      out.collect(page, new Text(String.join(" ", distinct)));
    }
  }
}
