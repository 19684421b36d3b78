#include "data/ids.h"

#include <gtest/gtest.h>

#include <cmath>

#include "support.h"

namespace riskbench {

TEST(Ids, OfPeopleAreKnownByManyNames) {
  const Cells ids = cells_of(600, [](std::size_t row) { return std::to_string(5000 + (7 * (row / 4))); });
  for (const char* name :
       {"ID", "personid", "DOC #", "OffenderNbr", "offender_code", "person_uid", "PIN", "DCNumber", "TDCJ Number",
        "ID_Offender", "SID_NUM", "anon_id", "prison_number", "county_person_id", "studyid", "usubjid"}) {
    const Table table = table_of({{name, ids}});
    EXPECT_EQ(evident_person(table), table.columns[0].get()) << name;
  }
  for (const char* name : {"zip_code", "officer_id", "income", "paid", "num_days_served", "id_score"})
    EXPECT_FALSE(is_id(column_of(name, ids))) << name;
}

TEST(Ids, AreNotCounts) {
  Random random(2);
  const Cells counts =
      cells_of(300, [&](std::size_t) { return std::to_string(static_cast<int>(-5 * std::log(1 - uniform(random)))); });
  for (const char* name : {"child", "juvenile", "prior_number", "no_of_cases"})
    EXPECT_FALSE(is_id(column_of(name, counts))) << name;
}

TEST(Ids, ThatAreCompleteComeFirst) {
  const auto every = [](std::size_t step, const std::string& otherwise) {
    return cells_of(
        600, [&](std::size_t row) { return row / 4 % step == 0 ? std::to_string(5000 + (row / 4)) : otherwise; });
  };
  const Cells counts = cells_of(600, [](std::size_t row) { return std::to_string(row % 20); });
  const Table table =
      table_of({{"ssn", every(5, "")}, {"sid", every(2, "0")}, {"juvenile_record", counts}, {"id", every(1, "")}});
  EXPECT_EQ(evident_person(table), table.columns[3].get());
}

}  // namespace riskbench
