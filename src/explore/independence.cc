#include "explore/independence.h"

#include <format>

#include "stats/p_values.h"

namespace riskbench {

void add_association_test(Result& result, Json row, const CrossTable& counts, const std::string& subject) {
  const ChiSquareTest test = counts.chi_square();
  row = with(std::move(row), {{"n", counts.total},
                              {"chi2", test.chi2},
                              {"df", test.df},
                              {"p", chi_square_p(test)},
                              {"cramers_v", counts.cramers_v()}});
  if (test.df == 1) row["fisher_p"] = counts.fisher_p();
  result.add_row("tests", std::move(row),
                 test.df == 0 ? "One of the two columns has a single value in these rows." : "");
  if (test.df == 0 || counts.is_large_enough()) return;
  result.notice("small_counts",
                std::format("Expected counts for {} are too small to trust the chi-square test. {}", subject,
                            test.df == 1 ? "Use Fisher's exact p." : "Merge rare values with a recode step."));
}

void show_association_tests(Result& result, std::vector<TableColumn> leading) {
  leading.insert(leading.end(), {{"n", "n", Format::count},
                                 {"chi2", "Chi-square", Format::two_places},
                                 {"df", "df", Format::count},
                                 {"p", "p", Format::p},
                                 {"fisher_p", "Fisher's exact p", Format::p},
                                 {"cramers_v", "Cramér's V", Format::three_places}});
  result.show({.id = "tests",
               .title = "Tests of association",
               .note = "Fisher's test is given for two values by two.",
               .columns = std::move(leading)});
  result.explain(
      "The chi-square is Pearson's, without continuity correction. Cramér's V runs from 0, for no association, to 1.");
}

}  // namespace riskbench
