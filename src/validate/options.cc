

#include "validate/validate.h"

namespace riskbench {
namespace {

using shapes::any_number;
using shapes::optional;
using shapes::required;
using shapes::shown;

}  // namespace

Field score_option() { return shown(required("score", shapes::column("score")), "Total score"); }

Field levels_option() {
  return shown(optional("levels", shapes::column("score")), "Risk levels",
               "The column with Low, Medium and High, or the like.");
}

Field cut_points_option() {
  return shown(optional("cut_points", shapes::list(any_number(), 1)), "Official cut points",
               "The lowest score of each level but the first, such as 11, 20.");
}

Field trial_cut_points_option() {
  return shown(optional("trial_cut_points", shapes::list(any_number(), 1)), "Cut points to try",
               "Or drag them in the figure.");
}

Field items_option() { return shown(required("items", shapes::list(shapes::column("item"), 1)), "Items"); }

Field pairs_option() {
  const Shape pair = shapes::object({shown(required("first", shapes::column()), "First rating"),
                                     shown(required("second", shapes::column()), "Second rating")});
  return shown(required("pairs", shapes::list(pair, 1)), "Pair of ratings");
}

Field norms_option() {
  return shown(optional("norms", shapes::map(shapes::number(0, 1))), "Norms",
               "Paste the published rates: a score, range or level on each line, then its rate, as in 0-4  12%.");
}

Field probability_option() {
  return shown(optional("probability", shapes::column("number")), "Or, a column of probabilities",
               "From a model that was not fitted to these cases.");
}

Field cutoff_option() {
  return shown(optional("cutoff", any_number()), "For error rates, flag scores from",
               "If blank, each level's boundary is used; without levels, Youden's point.");
}

Field if_any(Field field) {
  field.required = false;
  field.shape.min = 0;
  return field;
}

}  // namespace riskbench
