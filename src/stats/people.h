#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "data/column.h"
#include "stats/proportions.h"

namespace riskbench {

// Whose each row is. A person's rows are alike, so they tell less than as many rows of different people would. A
// design effect is that ratio: the variance with rows summed by person, over the variance with each row alone. It is
// never taken as under 1, and is exactly 1 if no one has two rows.
class People {
 public:
  People() = default;

  // A row that names no one is a person of its own.
  explicit People(const Column& person);

  [[nodiscard]] bool repeat() const { return count_ < person_of_.size(); }

  // A dense number for each of these rows' people; none if there is no column of people.
  [[nodiscard]] std::vector<std::uint32_t> at(std::span<const Row> rows) const;

  // For an estimate whose error is the sum of `influences`, one for each of `rows`.
  [[nodiscard]] double design_effect(std::span<const Row> rows, std::span<const double> influences) const;

  // For the test that two columns, both present in `rows`, are independent: Rao and Scott's (1984) first-order factor.
  // `row_of` and `column_of` give each of those rows' place in `counts`.
  [[nodiscard]] double design_effect(std::span<const Row> rows, std::span<const Code> row_of,
                                     std::span<const Code> column_of, const CrossTable& counts) const;

  // Where people repeat, a variance is known only as well as their number allows. This further factor turns a normal
  // interval into a t interval on one less than that number (Korn and Graubard, 1998).
  [[nodiscard]] double few_people_factor(std::span<const Row> rows) const;

 private:
  std::vector<std::uint32_t> person_of_;
  std::size_t count_ = 0;
};

// What the two factors of People are made from.
struct Likeness {
  double rows = 0;
  double people = 0;
  double alone = 0;     // the influences, squared and summed
  double together = 0;  // each person's sum of them, squared and summed

  [[nodiscard]] double design_effect() const;
  [[nodiscard]] double few_people_factor() const;
};

}  // namespace riskbench
