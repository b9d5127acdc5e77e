package io.jobfit.mapreduce.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.mapreduce.profile.CostFactor;
import io.jobfit.mapreduce.profile.Field;
import io.jobfit.mapreduce.profile.JobProfile;
import io.jobfit.mapreduce.profile.Origin;
import io.jobfit.mapreduce.profile.Statistic;
import io.jobfit.mapreduce.profile.TaskProfile;
import java.io.IOException;

/** The fields of a profile, in their stored order. */
final class ProfileLayout {
  private ProfileLayout() {}

  static void write(Encoder out, JobProfile profile) throws IOException {
    out.text(profile.cluster()).text(profile.jobId()).text(profile.family());
    out.list(profile.maps(), ProfileLayout::writeSide);
    out.optional(profile.reduce(), ProfileLayout::writeSide);
  }

  static JobProfile read(Decoder in) throws IOException {
    return new JobProfile(
        in.text(),
        in.text(),
        in.text(),
        in.list(ProfileLayout::readSide),
        in.optional(ProfileLayout::readSide));
  }

  private static void writeSide(Encoder out, TaskProfile side) throws IOException {
    out.text(side.input()).number(side.tasks()).number(side.profiledTasks());
    out.map(side.statistics(), Encoder::name, ProfileLayout::writeField);
    out.map(side.costFactors(), Encoder::name, ProfileLayout::writeField);
    out.map(side.dataflow(), Encoder::text, ProfileLayout::writeField);
    out.map(side.timings(), Encoder::text, ProfileLayout::writeField);
    out.map(side.spread(), Encoder::text, ProfileLayout::writeField);
  }

  private static TaskProfile readSide(Decoder in) throws IOException {
    return new TaskProfile(
        in.text(),
        in.integer(),
        in.integer(),
        in.map(key -> key.name(Statistic.class), ProfileLayout::readField),
        in.map(key -> key.name(CostFactor.class), ProfileLayout::readField),
        in.map(Decoder::text, ProfileLayout::readField),
        in.map(Decoder::text, ProfileLayout::readField),
        in.map(Decoder::text, ProfileLayout::readField));
  }

  private static void writeField(Encoder out, Field field) throws IOException {
    out.real(field.value()).name(field.origin());
  }

  private static Field readField(Decoder in) throws IOException {
    return new Field(in.real(), in.name(Origin.class));
  }
}
