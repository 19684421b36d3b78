#pragma once

#include "data/table.h"
#include "report/result.h"

namespace riskbench {

// The table "flow": rows and people as read, after each step that changed them, and with each outcome that a step made.
void report_flow(Result& result, const Table& table);

// Warns that a result treats rows as independent, if the table has several rows for some people.
void notice_repeated_people(Result& result, const Table& table, std::string_view remedy = "");

}  // namespace riskbench
