#include "data/raw_table.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/input_error.h"
#include "base/text.h"

namespace riskbench {
namespace {

constexpr std::size_t kOpeningRecords = 100;

// The tokenizer leaves the quotation marks on a value that has a space before it.
std::string_view unquoted(std::string_view cell) {
  if (!cell.starts_with(' ')) return cell;
  cell = trimmed(cell);
  return cell.size() > 1 && cell.front() == '"' && cell.back() == '"' ? cell.substr(1, cell.size() - 2) : cell;
}

}  // namespace

std::size_t RawTableBuilder::add_records(const RecordBatch& batch) {
  const auto [text, cell_end, record_end] = batch;
  // Listed first without a branch, since the cells' lengths would make one unpredictable.
  std::vector<std::uint32_t> ends(text.size() + 1);
  std::uint32_t* next_end = ends.data();
  for (std::uint32_t i = 0; i < text.size(); ++i) {
    *next_end = i;
    next_end += (text[i] == cell_end ? 1 : 0) + (text[i] == record_end ? 1 : 0);
  }
  const bool has_line_breaks = record_end != '\n' && text.find('\n') != std::string_view::npos;
  std::vector<std::string_view> cells;
  std::uint32_t start = 0;
  for (const std::uint32_t end : std::span(ends.data(), next_end)) {
    cells.push_back(unquoted({&text[start], end - start}));
    start = end + 1;
    if (text[end] != record_end) continue;
    ++record_count_;
    if (const std::size_t rows = has_line_breaks ? swallowed_rows(cells, delimiter_) : 0) {
      throw InputError(
          "A quotation mark in row {} swallows the {} after it. Remove the stray mark, or the line breaks in that "
          "value.",
          record_count_, counted(rows, "row"));
    }
    add_record(cells);
    cells.clear();
  }
  return record_count_;
}

void RawTableBuilder::add_record(Record cells) {
  check_size(held_back_.size() + row_count_, 1);
  check_size(1, cells.size());
  if (headings_.empty()) {
    opening_.emplace_back(cells.begin(), cells.end());
    if (opening_.size() >= kOpeningRecords + table_.header_row) read_opening();
    return;
  }
  const auto label = std::ranges::find_if(cells, is_filled);
  const bool set_apart = headings_.size() > 1 && (!held_back_.empty() || cells.size() == 1);
  if (label == cells.end()) {
    held_back_.emplace_back();
  } else if (!totals_are_cases_ && is_totals_row(cells)) {
    totals_rows_.push_back(std::to_string(table_.file_rows.number_of(row_count_) + held_back_.size()));
    held_back_.emplace_back();
  } else if ((set_apart && (is_summary_label(*label) || std::ranges::none_of(cells.subspan(1), is_filled))) ||
             (!totals_are_cases_ && is_totals_label(*label))) {
    held_back_.emplace_back(cells.begin(), cells.end());
  } else {
    add_held_back_rows();
    if (std::ranges::equal(cells, headings_, {}, trimmed) && !std::ranges::all_of(headings_, is_number)) {
      ++repeated_headings_;
      skip_record();
    } else {
      add_row(cells);
    }
  }
}

void RawTableBuilder::add_held_back_rows() {
  for (const std::vector<std::string>& cells : held_back_) {
    if (cells.empty() && headings_.size() > 1) {
      skip_record();
    } else {
      totals_are_cases_ = totals_are_cases_ || std::ranges::any_of(cells, is_totals_label);
      add_row(std::vector<std::string_view>(cells.begin(), cells.end()));
    }
  }
  held_back_.clear();
}

void RawTableBuilder::add_row(Record cells) {
  const std::size_t width = headings_.size();
  if (cells.size() > width && std::ranges::any_of(cells.subspan(width), is_filled)) {
    throw InputError(
        "Row {} has {} values, but there are {} in row {}. Put quotation marks around any value that holds the "
        "separator, or set the separator or the heading row (\"delimiter\", \"header_row\").",
        table_.file_rows.number_of(row_count_), cells.size(), counted(width, "heading"), table_.header_row);
  }
  check_size(row_count_ + 1, width);
  if (!cells.empty() && cells.size() < width && is_filled(headings_.back())) short_rows_.push_back(row_count_);
  for (std::size_t i = 0; i < width; ++i) table_.columns[i].add(i < cells.size() ? cells[i] : "");
  ++row_count_;
}

void RawTableBuilder::read_opening() {
  const auto records = std::exchange(opening_, {});
  if (std::ranges::none_of(records, [](const auto& cells) { return std::ranges::any_of(cells, is_filled); })) {
    throw InputError(
        "The file is empty, or starts with {} empty rows. Choose a file with a row of headings and a row for each "
        "case.",
        kOpeningRecords);
  }
  if (table_.header_row == 0) table_.header_row = guess_header(records) + 1;
  if (table_.header_row > records.size()) {
    throw InputError("The file has no row {} to take headings from. Choose an earlier one (\"header_row\").",
                     table_.header_row);
  }
  for (const std::string& cell : records[table_.header_row - 1]) headings_.emplace_back(trimmed(cell));
  table_.columns.resize(headings_.size());
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (i < table_.header_row) {
      skip_record();
    } else {
      add_record(std::vector<std::string_view>(records[i].begin(), records[i].end()));
    }
  }
}

// A column with neither heading nor values is dropped. Blank and repeated headings get the column's number.
void RawTableBuilder::name_columns() {
  std::vector<RawColumn> columns = std::exchange(table_.columns, {});
  const std::set<std::string> given(headings_.begin(), headings_.end());
  std::set<std::string> taken;
  std::vector<std::string> renamed;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::string name = headings_[i];
    if (name.empty() && std::ranges::all_of(first_rows(columns[i].spelling_count()),
                                            [&](Code code) { return columns[i].spelling(code).empty(); })) {
      continue;
    }
    if (name.empty() || taken.contains(name)) {
      do {
        name = std::format("{}{}(column {})", name, name.empty() ? "" : " ", i + 1);
      } while (given.contains(name));
      renamed.push_back(name);
    }
    taken.insert(name);
    table_.names.push_back(name);
    table_.columns.push_back(std::move(columns[i]));
  }
  if (!renamed.empty()) {
    table_.notices.push_back(
        {"headings_renamed", "Blank or repeated headings were named " + listed_in_quotes(renamed) + "."});
  }
}

RawTable RawTableBuilder::finish() {
  if (opening_.empty() && headings_.empty()) opening_.emplace_back();
  if (headings_.empty()) read_opening();
  if (row_count_ == 0) throw InputError("The file has headings but no rows. Choose a file with a row for each case.");
  name_columns();
  const auto note = [&](bool applies, std::string code, std::string message) {
    if (applies) table_.notices.push_back({std::move(code), std::move(message)});
  };
  std::erase(held_back_, std::vector<std::string>());
  note(table_.header_row > 1, "title_rows",
       std::format("Headings were taken from row {}; the rows above it were passed over.", table_.header_row));
  note(static_cast<std::size_t>(std::ranges::count_if(headings_, is_number)) * 2 > headings_.size(), "numeric_headings",
       "Most headings are numbers. If that row is a case, add a row of headings above it.");
  note(repeated_headings_ > 0, "repeated_headings",
       std::format("Passed over {} that repeat the headings.", counted(repeated_headings_, "row")));
  note(!totals_rows_.empty(), "totals_rows",
       std::format("Passed over {} of totals, at row {}.", counted(totals_rows_.size(), "row"), listed(totals_rows_)));
  note(totals_are_cases_, "totals_kept",
       "Complete rows labelled \"Total\" were read as cases. If they are sums, remove them from the file.");
  note(!held_back_.empty(), "closing_notes",
       std::format("Passed over {} of totals or notes below the data.", counted(held_back_.size(), "row")));
  note(!short_rows_.empty(), "short_rows",
       std::format("There are fewer values than headings in {}. The last columns were read as missing there.",
                   table_.file_rows.listed(short_rows_)));
  return std::move(table_);
}

}  // namespace riskbench
