package io.jobfit.mapreduce.codec;

import io.jobfit.core.codec.Decoder;
import io.jobfit.core.codec.Encoder;
import io.jobfit.mapreduce.learn.CostRanges;
import io.jobfit.mapreduce.learn.FeatureChoice;
import io.jobfit.mapreduce.learn.Forest;
import io.jobfit.mapreduce.learn.Linear;
import io.jobfit.mapreduce.learn.ModelParameters;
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
    writeParameters(out, model.parameters());
  }

  private static void writeParameters(Encoder out, ModelParameters parameters) throws IOException {
    if (parameters instanceof ModelTree tree) {
      out.text(MODEL_TREE).list(tree.nodes(), ModelLayout::writeNode);
      out.list(
          tree.leaves(),
          (to, leaf) -> to.real(leaf.intercept()).list(leaf.weights(), Encoder::real));
    } else if (parameters instanceof RelativeModel relative) {
      writeParameters(out.text(RELATIVE).text(relative.method()), relative.regression());
      out.list(
          relative.ranges().ranges(),
          (to, range) ->
              to.name(range.factor()).real(range.low()).real(range.mean()).real(range.high()));
      out.real(relative.delayRatio())
          .real(relative.modelError())
          .real(relative.workSeconds())
          .map(relative.errors(), Encoder::text, Encoder::real);
    } else if (parameters instanceof Forest forest) {
      out.text(FOREST).list(forest.trees(), (to, tree) -> to.list(tree, ModelLayout::writeNode));
    } else if (parameters instanceof FeatureChoice choice) {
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
        readParameters(in));
  }

  private static ModelParameters readParameters(Decoder in) throws IOException {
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
              (Regression) readParameters(in),
              new CostRanges(
                  in.list(
                      from ->
                          new CostRanges.FactorRange(
                              from.name(CostFactor.class), from.real(), from.real(), from.real()))),
              in.real(),
              in.real(),
              in.version() < 2 ? 0 : in.real(),
              in.map(Decoder::text, Decoder::real));
      default -> throw new IOException("no model has the form " + form);
    };
  }

  private static void writeNode(Encoder out, Forest.TreeNode node) throws IOException {
    out.number(node.feature()).real(node.value()).number(node.left()).number(node.right());
  }

  private static Forest.TreeNode readNode(Decoder in) throws IOException {
    return new Forest.TreeNode(in.integer(), in.real(), in.integer(), in.integer());
  }
}
