package io.jobfit.mapreduce.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.mapreduce.learn.CostRanges;
import io.jobfit.mapreduce.learn.FeatureChoice;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.Learned;
import io.jobfit.mapreduce.learn.Linear;
import io.jobfit.mapreduce.learn.ModelTree;
import io.jobfit.mapreduce.learn.Regression;
import io.jobfit.mapreduce.learn.RelativeModel;
import io.jobfit.mapreduce.learn.TrainedModel;
import io.jobfit.mapreduce.profile.CostFactor;
import java.io.IOException;

/** The fields of a trained model, in their stored order. */
final class ModelLayout {
  private static final String FOREST = "forest";
  private static final String FEATURES = "features";
  private static final String MODEL_TREE = "model tree";
  private static final String RELATIVE = "relative";

  private ModelLayout() {}

  static void write(Encoder out, TrainedModel model) throws IOException {
    out.text(model.kind()).text(model.name()).number(model.version()).flag(model.accepted());
    out.text(model.basis()).number(model.trainingSize()).real(model.validationError());
    writeLearned(out, model.learned());
  }

  private static void writeLearned(Encoder out, Learned learned) throws IOException {
    if (learned instanceof ModelTree tree) {
      out.text(MODEL_TREE).list(tree.nodes(), ModelLayout::writeNode);
      out.list(
          tree.leaves(),
          (to, leaf) -> to.real(leaf.intercept()).list(leaf.weights(), Encoder::real));
    } else if (learned instanceof RelativeModel relative) {
      writeLearned(out.text(RELATIVE).text(relative.method()), relative.regression());
      out.list(
          relative.ranges().ranges(),
          (to, range) ->
              to.name(range.factor()).real(range.low()).real(range.mean()).real(range.high()));
      out.real(relative.delayRatio())
          .real(relative.modelError())
          .map(relative.errors(), Encoder::text, Encoder::real);
    } else if (learned instanceof Forest forest) {
      out.text(FOREST).list(forest.trees(), (to, tree) -> to.list(tree, ModelLayout::writeNode));
    } else if (learned instanceof FeatureChoice choice) {
      out.text(FEATURES).list(choice.map(), Encoder::text).list(choice.reduce(), Encoder::text);
    }
  }

  static TrainedModel read(Decoder in) throws IOException {
    return new TrainedModel(
        in.text(),
        in.text(),
        in.integer(),
        in.flag(),
        in.text(),
        in.integer(),
        in.real(),
        readLearned(in));
  }

  private static Learned readLearned(Decoder in) throws IOException {
    String form = in.text();
    return switch (form) {
      case FOREST -> new Forest(in.list(from -> from.list(ModelLayout::readNode)));
      case FEATURES -> new FeatureChoice(in.list(Decoder::text), in.list(Decoder::text));
      case MODEL_TREE ->
          new ModelTree(
              in.list(ModelLayout::readNode),
              in.list(from -> new Linear(from.real(), from.list(Decoder::real))));
      case RELATIVE ->
          new RelativeModel(
              in.text(),
              (Regression) readLearned(in),
              new CostRanges(
                  in.list(
                      from ->
                          new CostRanges.Range(
                              from.name(CostFactor.class), from.real(), from.real(), from.real()))),
              in.real(),
              in.real(),
              in.map(Decoder::text, Decoder::real));
      default -> throw new IOException("no model has the form " + form);
    };
  }

  private static void writeNode(Encoder out, Forest.Node node) throws IOException {
    out.number(node.feature()).real(node.value()).number(node.left()).number(node.right());
  }

  private static Forest.Node readNode(Decoder in) throws IOException {
    return new Forest.Node(in.integer(), in.real(), in.integer(), in.integer());
  }
}
