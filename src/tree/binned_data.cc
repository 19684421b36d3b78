#include "tree/binned_data.h"

#include <algorithm>

namespace riskbench {

BinnedData::BinnedData(const Columns& predictors, std::span<const Row> rows) : case_count(rows.size()) {
  Binning bins;
  for (const Column* column : predictors) {
    const FeatureBins& feature = bins.emplace_back(fit_bins(*column, rows));
    features.push_back({.radix = feature.bin_count + (feature.has_missing ? 1 : 0), .first_bin = total_bins});
    total_bins += features.back().radix;
  }
  binning = std::make_shared<const Binning>(std::move(bins));
  pack_groups();

  const std::size_t count = case_count;
  const std::size_t width = groups.size();
  codes_by_group.resize(width * count);
  codes_by_case.resize(width * count);
  std::vector<Bin> digits(count);
  for (std::size_t group = 0; group < width; ++group) {
    const std::span<std::uint8_t> codes = std::span(codes_by_group).subspan(group * count, count);
    for (const std::uint32_t index : groups[group].features) {
      (*binning)[index].encode(*predictors[index], rows, digits.data(), 1);
      const std::uint32_t radix = features[index].radix;
      const auto last = static_cast<Bin>(radix - 1);
      std::ranges::transform(codes, digits, codes.begin(),
                             [=](std::uint8_t code, Bin digit) { return (code * radix) + std::min(digit, last); });
    }
    for (std::size_t i = 0; i < count; ++i) codes_by_case[(i * width) + group] = codes[i];
  }
}

// First fit, largest radix first.
void BinnedData::pack_groups() {
  Rows order = first_rows(features.size());
  std::ranges::stable_sort(order, std::greater(), [&](Row index) { return features[index].radix; });
  for (const std::uint32_t index : order) {
    Feature& feature = features[index];
    const auto has_room = [&](const Group& group) { return group.code_count * feature.radix <= kJointCodes; };
    feature.group = std::ranges::find_if(groups, has_room) - groups.begin();
    if (feature.group == groups.size()) groups.emplace_back();
    groups[feature.group].features.push_back(index);
    groups[feature.group].code_count *= feature.radix;
  }
  for (const Group& group : groups) {
    std::uint32_t place = group.code_count;
    for (const std::uint32_t index : group.features) {
      Feature& feature = features[index];
      place /= feature.radix;
      for (std::uint32_t code = 0; code < group.code_count; ++code)
        feature.digit_of_code[code] = code / place % feature.radix;
    }
  }
}

}  // namespace riskbench
