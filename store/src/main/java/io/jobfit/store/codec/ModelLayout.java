package io.jobfit.store.codec;

import io.jobfit.core.learn.FeatureChoice;
import io.jobfit.core.learn.Forest;
import io.jobfit.core.learn.Learned;
import io.jobfit.core.learn.TrainedModel;
import java.io.IOException;

/** The fields of a trained model, in their stored order. */
final class ModelLayout {
  private static final String FOREST = "forest";
  private static final String FEATURES = "features";

  private ModelLayout() {}

  static void write(Encoder out, TrainedModel model) throws IOException {
    out.text(model.kind()).text(model.name()).number(model.version()).flag(model.accepted());
    out.text(model.basis()).number(model.trainingSize()).real(model.validationError());
    if (model.learned() instanceof Forest forest) {
      out.text(FOREST).list(forest.trees(), (to, tree) -> to.list(tree, ModelLayout::writeNode));
    } else if (model.learned() instanceof FeatureChoice choice) {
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
