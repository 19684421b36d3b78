#include "formula/syntax.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <utility>

#include "base/input_error.h"
#include "base/text.h"

namespace riskbench {
namespace {

using Kind = Expression::Kind;

constexpr std::size_t kLongestFormula = 5'000;
constexpr int kDeepestNesting = 40;

struct Operator {
  std::string_view written;
  std::string_view name;
  int precedence;
};

constexpr int kNot = 3;
constexpr int kComparison = 4;
constexpr int kPower = 7;

// Longer signs come before those that they begin with. SPSS's, R's and Excel's spellings all serve.
constexpr auto kOperators = std::to_array<Operator>({{"or", "or", 1},
                                                     {"||", "or", 1},
                                                     {"|", "or", 1},
                                                     {"and", "and", 2},
                                                     {"&&", "and", 2},
                                                     {"&", "and", 2},
                                                     {"<=", "<=", kComparison},
                                                     {">=", ">=", kComparison},
                                                     {"<>", "!=", kComparison},
                                                     {"!=", "!=", kComparison},
                                                     {"~=", "!=", kComparison},
                                                     {"==", "=", kComparison},
                                                     {"=", "=", kComparison},
                                                     {"<", "<", kComparison},
                                                     {">", ">", kComparison},
                                                     {"+", "+", 5},
                                                     {"-", "-", 5},
                                                     {"**", "^", kPower},
                                                     {"*", "*", 6},
                                                     {"/", "/", 6},
                                                     {"^", "^", kPower}});

bool is_in_name(char character) {
  const int lower = character | 0x20;
  return (lower >= 'a' && lower <= 'z') || is_digit(character) || character == '_' || character == '.' ||
         (character & 0x80) != 0;
}

Expression call(std::string_view name, Expression first) {
  Expression made{.name = std::string(name)};
  made.arguments.push_back(std::move(first));
  return made;
}

class Parser {
 public:
  explicit Parser(std::string_view formula) : rest_(trimmed(formula)) {}

  Expression whole() {
    Expression parsed = expression(1);
    if (!rest_.empty()) fail("an operator such as + or and");
    return parsed;
  }

 private:
  [[noreturn]] void fail(std::string_view wanted) const {
    throw InputError("The formula needs {} {}.", wanted, rest_.empty() ? "at its end" : "before " + in_quotes(rest_));
  }

  void advance(std::size_t size) { rest_ = trimmed(rest_.substr(size)); }

  [[nodiscard]] std::string_view next_name() const {
    return rest_.substr(0, std::ranges::find_if_not(rest_, is_in_name) - rest_.begin());
  }

  [[nodiscard]] bool is_next(std::string_view token) const {
    const bool is_word = token[0] >= 'a' && token[0] <= 'z';
    return is_word ? folded(next_name()) == token : rest_.starts_with(token);
  }

  bool take(std::string_view token) {
    if (!is_next(token)) return false;
    advance(token.size());
    return true;
  }

  // Precedence climbing.
  Expression expression(int least) {
    if (++depth_ > kDeepestNesting) {
      throw InputError("The formula nests over {} levels deep. Split it into several steps.", kDeepestNesting);
    }
    Expression left = operand();
    for (bool compared = false;;) {
      const auto found =
          std::ranges::find_if(kOperators, [this](const Operator& each) { return is_next(each.written); });
      if (found == kOperators.end() || found->precedence < least) break;
      if (compared && found->precedence == kComparison) fail("\"and\" between two comparisons, as in 1 < x and x < 5,");
      compared = found->precedence == kComparison;
      advance(found->written.size());
      left = call(found->name, std::move(left));
      left.arguments.push_back(expression(found->precedence + (found->precedence == kPower ? 0 : 1)));
    }
    --depth_;
    return left;
  }

  Expression operand() {
    if (take("not") || take("!") || take("~")) return call("not", expression(kNot));
    if (take("-")) return call("negative", expression(kPower));
    if (take("(")) {
      Expression inner = expression(1);
      if (!take(")")) fail("a closing bracket");
      return inner;
    }
    if (rest_.starts_with('[')) return {.kind = Kind::column, .name = enclosed(']')};
    if (rest_.starts_with('"') || rest_.starts_with('\'')) return {.kind = Kind::text, .name = enclosed(rest_[0])};
    if (rest_.starts_with("“") || rest_.starts_with("‘")) fail("straight quotation marks, not curly ones,");
    if (next_name().empty()) fail("a column, a number or a quoted label");
    return is_digit(rest_[0]) || rest_[0] == '.' ? number() : named();
  }

  Expression number() {
    Expression made{.kind = Kind::number};
    const char* begin = std::to_address(rest_.begin());
    const auto [stop, error] = fast_float::from_chars(begin, std::to_address(rest_.end()), made.number);
    const std::size_t size = stop - begin;
    if (error != std::errc() || size < next_name().size()) fail("square brackets round the name, or a plain number,");
    const std::size_t run = std::min(rest_.find_first_not_of("0123456789-/"), rest_.size());
    if (run == 10 && rest_[4] == rest_[7] && size == 4) fail("quotation marks round the date");
    advance(size);
    return made;
  }

  Expression named() {
    const std::string name(next_name());
    advance(name.size());
    if (!take("(")) return {.kind = Kind::column, .name = name};
    Expression made{.name = folded(name)};
    if (take(")")) return made;
    do {
      made.arguments.push_back(expression(1));
    } while (take(",") || take(";"));
    if (!take(")")) fail("a comma or a closing bracket");
    return made;
  }

  // A closing mark inside is written twice.
  std::string enclosed(char closing) {
    std::string text;
    for (std::size_t i = 1; i < rest_.size(); ++i) {
      const bool closes = rest_[i] == closing;
      if (closes) ++i;
      if (closes && (i == rest_.size() || rest_[i] != closing)) {
        advance(i);
        return text;
      }
      text += rest_[i];
    }
    throw InputError("The formula has no closing {} for {}.", closing, in_quotes(rest_));
  }

  std::string_view rest_;
  int depth_ = 0;
};

}  // namespace

Expression parse_formula(std::string_view formula) {
  if (formula.size() > kLongestFormula) {
    throw InputError("The formula is over {} characters long. Split it into several steps.",
                     with_commas(kLongestFormula));
  }
  return Parser(formula).whole();
}

}  // namespace riskbench
