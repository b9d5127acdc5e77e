package io.jobfit.workloads.jobs;

import io.jobfit.workloads.data.Ratings;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;

/**
 * Item-based collaborative filtering. It keeps each user's ten favourite films, and gives the
 * cosine of the ratings of each two films that at least three users keep together.
 */
final class CollaborativeFiltering {
  static final String FAVOURITES = "favourites";
  private static final int KEPT = 10;
  private static final int LEAST_USERS = 3;

  private CollaborativeFiltering() {}

  static void defineFavourites(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.input(Ratings.INPUT));
    job.setMapperClass(RatingMapper.class);
    job.setReducerClass(FavouritesReducer.class);
    job.setOutputKeyClass(IntWritable.class);
    job.setOutputValueClass(Text.class);
  }

  static void defineSimilarities(Job job, Folders folders) throws IOException {
    FileInputFormat.addInputPath(job, folders.output(FAVOURITES));
    job.setInputFormatClass(KeyValueTextInputFormat.class);
    job.setMapperClass(FilmPairMapper.class);
    job.setMapOutputValueClass(Sums.class);
    job.setCombinerClass(SumsCombiner.class);
    job.setReducerClass(CosineReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(DoubleWritable.class);
  }

  static final class RatingMapper extends Mapper<LongWritable, Text, IntWritable, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] userAndRating = line.toString().split(",", 2);
      context.write(
          new IntWritable(Integer.parseInt(userAndRating[0])), new Text(userAndRating[1]));
    }
  }

  /** A film counts with its best rating, and ties go to the lower film number. */
  static final class FavouritesReducer extends Reducer<IntWritable, Text, IntWritable, Text> {
    @Override
    protected void reduce(IntWritable user, Iterable<Text> ratings, Context context)
        throws IOException, InterruptedException {
      Map<Integer, Integer> stars = new TreeMap<>();
      for (Text rating : ratings) {
        String[] filmAndStars = rating.toString().split(",", 2);
        stars.merge(Integer.valueOf(filmAndStars[0]), Integer.valueOf(filmAndStars[1]), Math::max);
      }
      String favourites =
          stars.entrySet().stream()
              .sorted(Map.Entry.<Integer, Integer>comparingByValue().reversed())
              .limit(KEPT)
              .sorted(Map.Entry.comparingByKey())
              .map(film -> film.getKey() + ":" + film.getValue())
              .collect(Collectors.joining(" "));
      context.write(user, new Text(favourites));
    }
  }

  /** What a cosine is made of, added up over users. */
  static final class Sums implements Writable {
    private long users;
    private long products;
    private long firstSquares;
    private long secondSquares;

    static Sums ofUser(long firstStars, long secondStars) {
      Sums sums = new Sums();
      sums.users = 1;
      sums.products = firstStars * secondStars;
      sums.firstSquares = firstStars * firstStars;
      sums.secondSquares = secondStars * secondStars;
      return sums;
    }

    static Sums total(Iterable<Sums> parts) {
      Sums total = new Sums();
      for (Sums part : parts) {
        total.users += part.users;
        total.products += part.products;
        total.firstSquares += part.firstSquares;
        total.secondSquares += part.secondSquares;
      }
      return total;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      WritableUtils.writeVLong(out, users);
      WritableUtils.writeVLong(out, products);
      WritableUtils.writeVLong(out, firstSquares);
      WritableUtils.writeVLong(out, secondSquares);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      users = WritableUtils.readVLong(in);
      products = WritableUtils.readVLong(in);
      firstSquares = WritableUtils.readVLong(in);
      secondSquares = WritableUtils.readVLong(in);
    }
  }

  static final class FilmPairMapper extends Mapper<Text, Text, Text, Sums> {
    @Override
    protected void map(Text user, Text favourites, Context context)
        throws IOException, InterruptedException {
      String[] fields = favourites.toString().split("[ :]", -1);
      for (int i = 0; i < fields.length; i += 2) {
        for (int j = i + 2; j < fields.length; j += 2) {
          context.write(
              new Text(fields[i] + ' ' + fields[j]),
              Sums.ofUser(Long.parseLong(fields[i + 1]), Long.parseLong(fields[j + 1])));
        }
      }
    }
  }

  static final class SumsCombiner extends Reducer<Text, Sums, Text, Sums> {
    @Override
    protected void reduce(Text films, Iterable<Sums> parts, Context context)
        throws IOException, InterruptedException {
      context.write(films, Sums.total(parts));
    }
  }

  static final class CosineReducer extends Reducer<Text, Sums, Text, DoubleWritable> {
    @Override
    protected void reduce(Text films, Iterable<Sums> parts, Context context)
        throws IOException, InterruptedException {
      Sums sums = Sums.total(parts);
      if (sums.users >= LEAST_USERS) {
        double norms = Math.sqrt((double) sums.firstSquares * sums.secondSquares);
        context.write(films, new DoubleWritable(sums.products / norms));
      }
    }
  }
}
