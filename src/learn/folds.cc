#include "learn/folds.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace riskbench {

Folds stratified_folds(const Events& events, std::span<const std::uint32_t> people, std::span<const double> sizes,
                       Random random) {
  using ClassCounts = std::array<std::uint32_t, 2>;
  const auto person_of = [&](std::size_t i) { return people.empty() ? i : people[i]; };
  std::vector<ClassCounts> counts(people.empty() ? events.size() : std::ranges::max(people) + 1);
  ClassCounts totals{1, 1};
  for (std::size_t i = 0; i < events.size(); ++i) {
    ++counts[person_of(i)][events[i]];
    ++totals[events[i]];
  }

  // People with the most rows go first, so that the others can even the folds out.
  Rows order = first_rows(counts.size());
  random.shuffle(std::span(order));
  if (!people.empty())
    std::ranges::stable_sort(order, std::greater(), [&](Row p) { return counts[p][0] + counts[p][1]; });

  // Each joins the fold that is least full of their classes; of equals, the first.
  std::vector<ClassCounts> filled(sizes.size());
  Folds fold_of_person(counts.size());
  for (const Row person : order) {
    const ClassCounts own = counts[person];
    double least = HUGE_VAL;
    for (std::size_t fold = 0; fold < sizes.size(); ++fold) {
      const auto load = [&](int event) {
        return (filled[fold][event] + (own[event] / 2.0)) * own[event] / totals[event];
      };
      const double fullness = (load(0) + load(1)) / sizes[fold];
      if (fullness >= least) continue;
      least = fullness;
      fold_of_person[person] = fold;
    }
    for (const int event : {0, 1}) filled[fold_of_person[person]][event] += own[event];
  }
  return people.empty() ? fold_of_person : picked(fold_of_person, people);
}

Rows cases_in(const Folds& folds, std::size_t fold) {
  Rows cases = first_rows(folds.size());
  std::erase_if(cases, [&](Row each) { return folds[each] != fold; });
  return cases;
}

Rows cases_outside(const Folds& folds, std::size_t fold) {
  Rows cases = first_rows(folds.size());
  std::erase_if(cases, [&](Row each) { return folds[each] == fold; });
  return cases;
}

}  // namespace riskbench
