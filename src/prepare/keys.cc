#include "prepare/keys.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <format>

#include "base/text.h"
#include "data/calendar.h"
#include "data/numbers.h"

namespace riskbench {
namespace {

std::string number_key(double number) {
  return number == std::floor(number) && std::abs(number) < 1e18 ? std::to_string(static_cast<std::int64_t>(number))
                                                                 : std::format("{}", number);
}

std::string key_of(const Column& column, Code code, bool by_value) {
  if (column.type == ColumnType::date) return written_date(std::floor(column.values[code]));
  if (column.is_number()) return number_key(column.values[code]);
  if (by_value && !column.coded_as.empty()) return number_key(column.coded_as[code]);
  const std::optional<double> number = by_value ? parse_number(column.labels[code], '.') : std::nullopt;
  return number ? number_key(*number) : folded(column.labels[code]);
}

SharedKeys keys_of_one(const Column& left, const Column& right) {
  const bool by_value = left.is_number() || right.is_number();
  boost::unordered_flat_map<std::string, Code> known;
  const auto numbered = [&](const Column& column) {
    CodeMap<Code> key(column, kMissing);
    for (Code code = 0; code < column.level_count(); ++code) {
      key[code] = known.try_emplace(key_of(column, code, by_value), known.size()).first->second;
    }
    std::vector<Code> keys = column.codes;
    for (Code& each : keys) each = key[each];
    return keys;
  };
  return {.left = numbered(left), .right = numbered(right), .count = known.size()};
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
