#include "data/column_transfer.h"

#include <algorithm>
#include <bit>
#include <cstdint>

namespace riskbench {
namespace {

template <typename Items>
void write(std::string& bytes, const Items& items) {
  const auto count = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(items.size()));
  bytes.append(count.begin(), count.end());
  bytes.append(reinterpret_cast<const char*>(items.data()), items.size() * sizeof(items[0]));
}

template <typename Items>
Items read(std::string_view& bytes) {
  std::uint32_t count = 0;
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&count), sizeof(count)));
  Items items;
  items.resize(count);
  if (count > 0) bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(items.data()), count * sizeof(items[0])));
  return items;
}

}  // namespace

std::string packed_column(const Column& column) {
  std::string bytes(1, static_cast<char>(column.type));
  write(bytes, column.name);
  write(bytes, column.codes);
  write(bytes, column.values);
  write(bytes, column.coded_as);
  for (const std::string& label : column.labels) write(bytes, label);
  return bytes;
}

Column unpacked_column(std::string_view bytes) {
  Column column;
  column.type = static_cast<ColumnType>(bytes.front());
  bytes.remove_prefix(1);
  column.name = read<std::string>(bytes);
  column.codes = read<std::vector<Code>>(bytes);
  column.values = read<std::vector<double>>(bytes);
  column.coded_as = read<std::vector<double>>(bytes);
  while (!bytes.empty()) column.labels.push_back(read<std::string>(bytes));
  return column;
}

}  // namespace riskbench
