#include "prepare/keys.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <deque>

#include "data/calendar.h"
#include "data/label_ranks.h"
#include "data/numbers.h"

namespace riskbench {
namespace {

// Empty where the level's label serves as it is.
std::string rewritten_key(const Column& column, Code code, bool by_value) {
  if (column.type == ColumnType::date) return written_date(std::floor(column.values[code]));
  if (column.is_number()) return written_number(column.values[code]);
  if (by_value && !column.coded_as.empty()) return written_number(column.coded_as[code]);
  const std::optional<double> number = by_value ? parse_number(column.labels[code], '.') : std::nullopt;
  return number ? written_number(*number) : "";
}

// The key of each of the left's levels, and then of the right's.
std::vector<Code> keys_of_levels(const Column& left, const Column& right) {
  if (left.is_number() && right.is_number()) {
    std::vector<double> values = left.values;
    values.insert(values.end(), right.values.begin(), right.values.end());
    return rank_values(values).ranks;
  }
  std::deque<std::string> rewritten;
  std::vector<std::string_view> labels;
  for (const Column* column : {&left, &right}) {
    for (Code code = 0; code < column->level_count(); ++code) {
      std::string key = rewritten_key(*column, code, left.is_number() || right.is_number());
      if (key.empty()) {
        labels.emplace_back(column->labels[code]);
      } else {
        labels.emplace_back(rewritten.emplace_back(std::move(key)));
      }
    }
  }
  return rank_labels(labels).ranks;
}

SharedKeys keys_of_one(const Column& left, const Column& right) {
  const std::vector<Code> keys = keys_of_levels(left, right);
  const auto numbered = [&](std::vector<Code> codes, std::size_t first) {
    for (Code& code : codes) code = code == kMissing ? kMissing : keys[first + code];
    return codes;
  };
  return {.left = numbered(left.codes, 0),
          .right = numbered(right.codes, left.level_count()),
          .count = keys.empty() ? 0 : std::ranges::max(keys) + 1};
}

}  // namespace

SharedKeys shared_keys(const Columns& left, const Columns& right) {
  SharedKeys keys = keys_of_one(*left[0], *right[0]);
  for (std::size_t part = 1; part < left.size(); ++part) {
    const SharedKeys more = keys_of_one(*left[part], *right[part]);
    boost::unordered_flat_map<std::pair<Code, Code>, Code> known;
    const auto extended = [&](Code key, Code next) {
      return key == kMissing || next == kMissing ? kMissing
                                                 : known.try_emplace({key, next}, known.size()).first->second;
    };
    std::ranges::transform(keys.left, more.left, keys.left.begin(), extended);
    std::ranges::transform(keys.right, more.right, keys.right.begin(), extended);
    keys.count = known.size();
  }
  return keys;
}

}  // namespace riskbench
