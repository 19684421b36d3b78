#pragma once

#include <format>
#include <stdexcept>
#include <utility>

namespace riskbench {

// A fault in the user's file or study. Its message names the cause and the remedy.
class InputError : public std::runtime_error {
 public:
  template <typename... Args>
  explicit InputError(std::format_string<Args...> message, Args&&... args)
      : std::runtime_error(std::format(message, std::forward<Args>(args)...)) {}
};

}  // namespace riskbench
