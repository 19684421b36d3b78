#include "data/lineage.h"

#include <algorithm>

namespace riskbench {

void Lineage::derive(const std::string& name, const Columns& sources) {
  for (const Column* source : sources) sources_[name].merge(ancestry(source->name));
}

std::set<std::string> Lineage::ancestry(const std::string& name) const {
  std::set<std::string> names = sources_.contains(name) ? sources_.at(name) : std::set<std::string>();
  names.insert(name);
  return names;
}

bool Lineage::stems_from_fit(const std::string& name) const {
  return std::ranges::any_of(ancestry(name), [this](const std::string& each) { return fitted_.contains(each); });
}

std::string Lineage::later_source(const std::string& name) const {
  const auto is_later = [this](const std::string& each) {
    return after_start_.contains(each) || (files_.contains(each) && later_files_.contains(files_.at(each)));
  };
  if (is_later(name)) return name;
  const std::set<std::string> names = ancestry(name);
  const auto found = std::ranges::find_if(names, is_later);
  return found == names.end() ? "" : *found;
}

}  // namespace riskbench
